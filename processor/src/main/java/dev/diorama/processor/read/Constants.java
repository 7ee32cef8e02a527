package dev.diorama.processor.read;

import dev.diorama.annotations.Fallback;
import dev.diorama.processor.model.ChoiceType;
import dev.diorama.processor.model.EnumType;
import dev.diorama.processor.model.RecordType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the types that a file gives by name: the constants of an enum, and the cases of a sealed interface. */
final class Constants {
    private final RecordReader records;
    private final TypeNames names;
    private final Element usedAt;
    private final Map<String, String> owners = new HashMap<>();
    private final List<ChoiceType.Case> cases = new ArrayList<>();
    private final Set<TypeElement> seen = new HashSet<>();
    private int fallback = -1;

    Constants(RecordReader records, TypeNames names, Element usedAt) {
        this.records = records;
        this.names = names;
        this.usedAt = usedAt;
    }

    /** Whether it is an enum with at least one constant. */
    static boolean isEnum(TypeMirror type) {
        return type instanceof DeclaredType declared
                && !constantsOf(declared.asElement()).isEmpty();
    }

    private static List<Component> constantsOf(Element type) {
        return type.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> new Component(List.of(member)))
                .toList();
    }

    EnumType enumOf(TypeElement type) throws InvalidCode {
        addCases(type);
        return new EnumType(
                names.of(type), cases.stream().map(ChoiceType.Case::name).toList(), fallback);
    }

    ChoiceType choiceOf(TypeElement type) throws InvalidCode {
        addCases(type);
        return new ChoiceType(names.of(type), List.copyOf(cases), fallback);
    }

    private void addCases(TypeElement type) throws InvalidCode {
        if (!seen.add(type)) {
            return;
        }
        if (isEnum(type.asType())) {
            for (Component constant : constantsOf(type)) {
                names.allowDeprecated(constant.place());
                add(type, constant, null);
            }
        } else if (type.getKind() == ElementKind.RECORD
                && type.getTypeParameters().isEmpty()) {
            RecordType record = records.record(type, usedAt);
            if (record.fields().stream()
                    .anyMatch(field -> field.name().inFiles().contains(ChoiceType.TYPE))) {
                throw new InvalidCode(
                        Misuse.DUPLICATE_NAME,
                        "holds " + type
                                + ", whose field \"type\" would share its key with the name of the case. Give that field a @SavedName.");
            }
            add(type, new Component(List.of(type)), record);
        } else if (type.getKind() == ElementKind.INTERFACE
                && !type.getPermittedSubclasses().isEmpty()) {
            for (TypeMirror permitted : type.getPermittedSubclasses()) {
                if (permitted.getKind() == TypeKind.ERROR) {
                    throw new UnresolvedType(permitted, usedAt);
                }
                addCases((TypeElement) ((DeclaredType) permitted).asElement());
            }
        } else {
            throw TypeReader.unsupported(type.asType());
        }
    }

    private void add(TypeElement type, Component named, @Nullable RecordType record) throws InvalidCode {
        try {
            FieldRules.claim(named.memberName(), owners);
            if (named.has(Fallback.class) && fallback >= 0) {
                throw new InvalidCode(
                        Misuse.BAD_ANNOTATION,
                        "is a second @Fallback, after "
                                + cases.get(fallback).name().java() + ". Keep one.");
            }
        } catch (InvalidCode invalid) {
            records.report(type, named, usedAt, invalid);
        }
        fallback = named.has(Fallback.class) ? cases.size() : fallback;
        cases.add(new ChoiceType.Case(named.memberName(), names.of(type), record));
    }
}
