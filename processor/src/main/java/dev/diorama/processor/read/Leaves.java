package dev.diorama.processor.read;

import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedWith;
import dev.diorama.processor.model.Scalar;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The scalars that a field's annotations can describe.
 *
 * @param item what it holds below all its collections; null if that is no scalar
 * @param keys the keys of its maps that are scalars
 */
record Leaves(@Nullable Scalar item, List<Scalar> keys, boolean isCollection) {
    static Leaves of(Component component) {
        // Nothing looks into other types than lists that a codec or the game keeps to itself.
        boolean isOpaque = component.has(SavedWith.class) || component.has(RuntimeOnly.class);
        List<TypeMirror> levels = Containers.levels(component.type(), type -> !isOpaque || Containers.is(type, "List"));
        List<Scalar> keys = levels.stream()
                .limit(levels.size() - 1L)
                .flatMap(level -> Containers.keyOf(level).stream())
                .map(Leaves::scalar)
                .filter(Objects::nonNull)
                .toList();
        return new Leaves(scalar(levels.get(levels.size() - 1)), keys, levels.size() > 1);
    }

    static @Nullable Scalar scalar(TypeMirror type) {
        if (type.getKind().isPrimitive()) {
            return Scalar.valueOf(type.getKind().name());
        }
        return Stream.of(Scalar.values())
                .filter(scalar -> type.getKind() == TypeKind.DECLARED
                        && TypeNames.is(type, scalar.javaType().box().toString()))
                .findFirst()
                .orElse(null);
    }

    boolean has(Scalar scalar) {
        return item == scalar || keys.contains(scalar);
    }

    boolean hasNumber() {
        return (item != null && item.isNumber()) || keys.stream().anyMatch(Scalar::isNumber);
    }
}
