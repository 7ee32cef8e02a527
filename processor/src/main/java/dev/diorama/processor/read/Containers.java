package dev.diorama.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Looks into the types that hold other values: lists, sets, optionals, maps and arrays. */
final class Containers {
    private Containers() {}

    /** The type of the items, or of a map's values. */
    static Optional<TypeMirror> itemOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return Optional.of(((ArrayType) type).getComponentType());
        }
        boolean isContainer = Stream.of("List", "Set", "Optional", "Map").anyMatch(name -> is(type, name));
        return isContainer
                ? ((DeclaredType) type)
                        .getTypeArguments().stream()
                                .<TypeMirror>map(each -> each)
                                .reduce((first, last) -> last)
                : Optional.empty();
    }

    static Optional<TypeMirror> keyOf(TypeMirror type) {
        return is(type, "Map")
                ? ((DeclaredType) type)
                        .getTypeArguments().stream()
                                .<TypeMirror>map(each -> each)
                                .findFirst()
                : Optional.empty();
    }

    static boolean is(TypeMirror type, String name) {
        return TypeNames.is(type, "java.util." + name);
    }

    /** A type, its items' type, their items' type and so on, for as long as each passes a test. */
    static List<TypeMirror> levels(TypeMirror type, Predicate<TypeMirror> entered) {
        List<TypeMirror> levels = new ArrayList<>(List.of(type));
        for (TypeMirror level = type; entered.test(level) && itemOf(level).isPresent(); ) {
            level = itemOf(level).get();
            levels.add(level);
        }
        return levels;
    }
}
