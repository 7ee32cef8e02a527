package dev.diorama.processor.read;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.MemberName;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.Scalar;
import dev.diorama.processor.model.UnmarkedLong;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/**
 * Reads a class that is only a few numbers, as vectors and colours are: it has a public constructor that takes nothing, and
 * each of its fields is a public primitive that can be set.
 */
final class ValueClasses {
    private ValueClasses() {}

    /** Empty for any other class. */
    static Optional<RecordType> read(TypeElement type, TypeNames names) throws InvalidCode {
        List<VariableElement> fields = fieldsOf(type);
        boolean isInner =
                type.getNestingKind().isNested() && !type.getModifiers().contains(Modifier.STATIC);
        boolean canBeMade = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(each -> each.getModifiers().contains(Modifier.PUBLIC)
                        && each.getParameters().isEmpty()
                        && each.getThrownTypes().isEmpty());
        if (!canBeMade
                || isInner
                || type.getModifiers().contains(Modifier.ABSTRACT)
                || fields.isEmpty()
                || !fields.stream().allMatch(ValueClasses::isPlain)
                || fields.stream()
                                .map(field -> field.getSimpleName().toString())
                                .distinct()
                                .count()
                        < fields.size()) {
            return Optional.empty();
        }
        List<Field> read = new ArrayList<>();
        for (VariableElement field : fields) {
            String name = field.getSimpleName().toString();
            Scalar scalar = Scalar.valueOf(field.asType().getKind().name());
            if (scalar.isNumber() && name.endsWith("Id")) {
                throw new InvalidCode(
                        Misuse.UNMARKED_ID,
                        "holds " + type + ", whose " + name
                                + " is named like a reference. Use a record, and mark that field @EntityId or @NotEntityId(\"reason\").");
            }
            names.allowDeprecated(field);
            read.add(new Field(
                    new MemberName(name, name, List.of()),
                    scalar == Scalar.LONG ? new UnmarkedLong() : scalar,
                    MissingNode.getInstance(),
                    false,
                    false,
                    Field.Bounds.NONE,
                    ""));
        }
        return Optional.of(new RecordType(names.of(type), List.copyOf(read), true));
    }

    private static List<VariableElement> fieldsOf(TypeElement type) {
        List<VariableElement> fields = type.getSuperclass() instanceof DeclaredType parent
                ? fieldsOf((TypeElement) parent.asElement())
                : new ArrayList<>();
        ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .forEach(fields::add);
        return fields;
    }

    private static boolean isPlain(VariableElement field) {
        return field.asType().getKind().isPrimitive() && field.getModifiers().equals(Set.of(Modifier.PUBLIC));
    }
}
