package dev.diorama.processor.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.WorldOwned;
import dev.diorama.processor.model.Defaults;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.MemberName;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.Scalar;
import dev.diorama.processor.model.UserObject;
import dev.diorama.processor.model.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads the fields of one trait, and of the records and enums within it. */
final class RecordReader {
    private final Compilation compilation;
    private final TypeElement trait;
    private final TypeNames names;
    private final Diagnostics diagnostics;
    private final Deque<TypeElement> openRecords = new ArrayDeque<>();

    /** How many collections and sealed interfaces hold what is being read. */
    private int openHolders;

    /** Reads a type. */
    interface Reading {
        ValueType read() throws InvalidCode;
    }

    RecordReader(Compilation compilation, TypeElement trait, TypeNames names, Diagnostics diagnostics) {
        this.compilation = compilation;
        this.trait = trait;
        this.names = names;
        this.diagnostics = diagnostics;
    }

    /** Reads a record's fields. One with an error becomes a placeholder, so its accessors still exist. */
    List<Field> fields(TypeElement record, Element usedAt) {
        // A class file has no comments, so only those in the trait's own file are there in every build.
        Docs docs = TypeNames.topLevel(record).equals(TypeNames.topLevel(trait))
                ? Docs.parse(compilation.elements().getDocComment(record))
                : Docs.NONE;
        Map<String, String> owners = new HashMap<>();
        List<Field> fields = new ArrayList<>();
        openRecords.push(record);
        for (Component component : Component.of(record)) {
            Element place = compilation.hasSource(record) ? component.place() : usedAt;
            try {
                Field field = field(component, place, docs.param(component.name()));
                FieldRules.claim(field.name(), owners);
                fields.add(field);
            } catch (InvalidCode invalid) {
                report(record, component, usedAt, invalid);
                fields.add(placeholder(component));
            }
        }
        openRecords.pop();
        return List.copyOf(fields);
    }

    RecordType record(TypeElement record, Element usedAt) throws InvalidCode {
        if (openRecords.contains(record)) {
            throw new InvalidCode(
                    Misuse.RECURSIVE_RECORD,
                    "makes " + record.getSimpleName() + " contain itself. Link entities with an @EntityId, or"
                            + " save the structure with a @SavedWith codec.");
        }
        return new RecordType(names.of(record), fields(record, usedAt), false);
    }

    /** Reads what a collection or a sealed interface holds. */
    ValueType within(Reading held) throws InvalidCode {
        openHolders++;
        try {
            return held.read();
        } finally {
            openHolders--;
        }
    }

    private Field field(Component component, Element place, String doc) throws InvalidCode {
        TypeName javaType = names.of(component.type());
        component.elements().forEach(names::allowDeprecated);
        FieldRules.check(component, Leaves.of(component));
        boolean runtimeOnly = component.has(RuntimeOnly.class);
        boolean worldOwned = component.has(WorldOwned.class);
        if (worldOwned && !trait.getQualifiedName().contentEquals("dev.diorama.core.EntityAttributes")) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION, "is @WorldOwned, which is for EntityAttributes alone. Remove that.");
        }
        if (runtimeOnly && openHolders > 0) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION,
                    "is @RuntimeOnly inside a saved collection or sealed interface, whose values are saved and copied whole. Move it to a"
                            + " @RuntimeOnly field of the trait.");
        }
        // A default cannot be judged against a record whose own fields were refused.
        int earlier = diagnostics.count();
        ValueType type;
        Optional<AnnotationUse> savedWith = component.annotation(SavedWith.class);
        if (savedWith.isPresent()) {
            Codecs.Found codec = new Codecs(compilation.types(), names).read(component.type(), savedWith.get());
            type = new TypeReader(this, names, component, place, codec).read(component.type());
        } else if (runtimeOnly && !isScalarOrEnum(component.type())) {
            type = new UserObject.Opaque(javaType);
        } else if (javaType.isBoxedPrimitive()) {
            throw new InvalidCode(
                    Misuse.UNSUPPORTED_TYPE,
                    "is boxed, and a saved field is never null. Declare it " + javaType.unbox() + ", or an Optional.");
        } else {
            type = new TypeReader(this, names, component, place, null).read(component.type());
        }
        Optional<AnnotationUse> declared = component.annotation(Default.class);
        JsonNode initial = type.impliedDefault();
        if (declared.isPresent() && diagnostics.count() == earlier) {
            try {
                initial = Defaults.parse(type, declared.get().text("value"));
            } catch (Defaults.Invalid invalid) {
                throw new InvalidCode(Misuse.BAD_DEFAULT, String.valueOf(invalid.getMessage()));
            }
        }
        return new Field(
                        component.memberName(),
                        type,
                        initial,
                        runtimeOnly,
                        worldOwned,
                        FieldRules.bounds(component),
                        doc)
                .startingAt(initial);
    }

    void report(TypeElement owner, Component component, Element usedAt, InvalidCode invalid) {
        String subject =
                component.place().equals(owner) ? component.name() : owner.getSimpleName() + "." + component.name();
        diagnostics.add(compilation.hasSource(owner) ? component.place() : usedAt, subject, invalid);
    }

    private static boolean isScalarOrEnum(TypeMirror type) {
        return type.getKind().isPrimitive() || Leaves.scalar(type) == Scalar.STRING || Constants.isEnum(type);
    }

    private Field placeholder(Component component) {
        ValueType type = component.type().getKind().isPrimitive() ? Leaves.scalar(component.type()) : null;
        if (type == null) {
            try {
                type = new UserObject.Opaque(names.of(component.type()));
            } catch (InvalidCode inaccessible) {
                type = new UserObject.Opaque(ClassName.OBJECT);
            }
        }
        MemberName name = new MemberName(component.name(), component.name(), List.of());
        boolean runtimeOnly = !type.javaType().isPrimitive();
        return new Field(name, type, type.impliedDefault(), runtimeOnly, false, Field.Bounds.NONE, "");
    }
}
