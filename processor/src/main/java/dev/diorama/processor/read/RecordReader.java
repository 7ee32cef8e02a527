package dev.diorama.processor.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedWith;
import dev.diorama.annotations.WorldOwned;
import dev.diorama.processor.model.AssetType;
import dev.diorama.processor.model.Defaults;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.EnumType;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.ListType;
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
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one trait, and of the records and enums within it. */
final class RecordReader {
    private final Compilation compilation;
    private final TypeElement trait;
    private final TypeNames names;
    private final Diagnostics diagnostics;
    private final Deque<TypeElement> openRecords = new ArrayDeque<>();
    private int openLists;

    RecordReader(Compilation compilation, TypeElement trait, TypeNames names, Diagnostics diagnostics) {
        this.compilation = compilation;
        this.trait = trait;
        this.names = names;
        this.diagnostics = diagnostics;
    }

    static Optional<TypeMirror> itemOf(TypeMirror type) {
        if (!TypeNames.is(type, "java.util.List")) {
            return Optional.empty();
        }
        return ((DeclaredType) type).getTypeArguments().stream().findFirst().map(TypeMirror.class::cast);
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
                report(place, record, component, invalid);
                fields.add(placeholder(component));
            }
        }
        openRecords.pop();
        return List.copyOf(fields);
    }

    private Field field(Component component, Element place, String doc) throws InvalidCode {
        TypeName javaType = names.of(component.type());
        component.elements().forEach(names::allowDeprecated);
        TypeMirror item = component.type();
        while (itemOf(item).isPresent()) {
            item = itemOf(item).get();
        }
        FieldRules.check(component, scalar(item), itemOf(component.type()).isPresent());
        boolean runtimeOnly = component.has(RuntimeOnly.class);
        boolean worldOwned = component.has(WorldOwned.class);
        if (worldOwned && !trait.getQualifiedName().contentEquals("dev.diorama.core.EntityAttributes")) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION, "is @WorldOwned, which is for EntityAttributes alone. Remove that.");
        }
        if (runtimeOnly && openLists > 0) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION,
                    "is @RuntimeOnly inside a saved list, whose items are saved and copied whole. Move it to a"
                            + " @RuntimeOnly field of the trait.");
        }
        // A default cannot be judged against a record whose own fields were refused.
        int earlier = diagnostics.count();
        ValueType type;
        Optional<AnnotationUse> savedWith = component.annotation(SavedWith.class);
        if (savedWith.isPresent()) {
            type = new Codecs(compilation.types(), names).read(component.type(), savedWith.get());
        } else if (runtimeOnly && !isScalarOrEnum(component.type())) {
            type = new UserObject.Opaque(javaType);
        } else if (javaType.isBoxedPrimitive()) {
            throw new InvalidCode(
                    Misuse.UNSUPPORTED_TYPE,
                    "is boxed, and a saved field is never null. Declare it " + javaType.unbox() + ".");
        } else {
            type = type(component.type(), component, place);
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

    private ValueType type(TypeMirror type, Component component, Element place) throws InvalidCode {
        Scalar scalar = scalar(type);
        if (scalar != null) {
            return marked(scalar, component);
        }
        Optional<TypeMirror> item = itemOf(type);
        if (item.isPresent()) {
            openLists++;
            try {
                return new ListType(type(item.get(), component, place));
            } finally {
                openLists--;
            }
        }
        if (type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement element) {
            if (!constants(element).isEmpty()) {
                return enumType(element, place);
            }
            if (element.getKind() == ElementKind.RECORD
                    && element.getTypeParameters().isEmpty()) {
                if (openRecords.contains(element)) {
                    throw new InvalidCode(
                            Misuse.RECURSIVE_RECORD,
                            "makes " + element.getSimpleName() + " contain itself. Link entities with an @EntityId, or"
                                    + " save the structure with a @SavedWith codec.");
                }
                return new RecordType(names.of(element), fields(element, place));
            }
        }
        throw new InvalidCode(
                Misuse.UNSUPPORTED_TYPE,
                "holds " + type + ", which cannot be saved. Use a primitive, a String, an enum with constants, a record"
                        + " with no type parameters or a List of these; or mark it @RuntimeOnly or @SavedWith a codec.");
    }

    private ValueType marked(Scalar scalar, Component component) throws InvalidCode {
        Optional<AnnotationUse> entity = component.annotation(EntityId.class);
        if (entity.isPresent()) {
            return new EntityType(
                    OnMissing.valueOf(entity.get().constant("onMissing")), names.traits(entity.get(), "requires"));
        }
        Optional<AnnotationUse> asset = component.annotation(AssetRef.class);
        if (asset.isPresent()) {
            return new AssetType(asset.get().text("value"));
        }
        return component.has(Rgb.class) ? Scalar.COLOR : scalar;
    }

    private ValueType enumType(TypeElement type, Element usedAt) throws InvalidCode {
        Map<String, String> owners = new HashMap<>();
        List<MemberName> memberNames = new ArrayList<>();
        for (Component constant : constants(type)) {
            names.allowDeprecated(constant.place());
            memberNames.add(constant.memberName());
            try {
                FieldRules.claim(constant.memberName(), owners);
            } catch (InvalidCode invalid) {
                report(compilation.hasSource(type) ? constant.place() : usedAt, type, constant, invalid);
            }
        }
        return new EnumType(names.of(type), List.copyOf(memberNames));
    }

    private void report(Element place, TypeElement owner, Component component, InvalidCode invalid) {
        diagnostics.add(place, owner.getSimpleName() + "." + component.name(), invalid);
    }

    private Field placeholder(Component component) {
        ValueType type = component.type().getKind().isPrimitive() ? scalar(component.type()) : null;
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

    private static boolean isScalarOrEnum(TypeMirror type) {
        return type.getKind().isPrimitive()
                || scalar(type) == Scalar.STRING
                || (type instanceof DeclaredType declared
                        && !constants(declared.asElement()).isEmpty());
    }

    private static List<Component> constants(Element type) {
        return type.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> new Component(List.of(member)))
                .toList();
    }

    private static @Nullable Scalar scalar(TypeMirror type) {
        if (type.getKind().isPrimitive()) {
            return Scalar.valueOf(type.getKind().name());
        }
        return Stream.of(Scalar.values())
                .filter(scalar -> type.getKind() == TypeKind.DECLARED
                        && TypeNames.is(type, scalar.javaType().box().toString()))
                .findFirst()
                .orElse(null);
    }
}
