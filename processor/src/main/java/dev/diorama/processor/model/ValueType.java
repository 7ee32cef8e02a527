package dev.diorama.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.diorama.annotations.OnMissing;
import java.util.List;
import java.util.stream.Stream;

/** What a field holds. */
public sealed interface ValueType {
    /** The type as Java source names it. */
    TypeName javaType();

    /** This type and every type within it. */
    default Stream<ValueType> deep() {
        return Stream.of(this);
    }

    /** Whether this type, or one within it, is of the given kind. */
    default boolean holds(Class<? extends ValueType> kind) {
        return deep().anyMatch(kind::isInstance);
    }

    /** A primitive, a string or a colour. */
    enum Scalar implements ValueType {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        CHAR,
        STRING,
        COLOR;

        @Override
        public TypeName javaType() {
            return switch (this) {
                case BOOLEAN -> TypeName.BOOLEAN;
                case BYTE -> TypeName.BYTE;
                case SHORT -> TypeName.SHORT;
                case INT, COLOR -> TypeName.INT;
                case LONG -> TypeName.LONG;
                case FLOAT -> TypeName.FLOAT;
                case DOUBLE -> TypeName.DOUBLE;
                case CHAR -> TypeName.CHAR;
                case STRING -> ClassName.get(String.class);
            };
        }

        /** Whether this is a plain number. */
        public boolean isNumber() {
            return compareTo(BYTE) >= 0 && compareTo(DOUBLE) <= 0;
        }
    }

    /** An {@code @AssetRef}. */
    record Asset(String kind) implements ValueType {
        @Override
        public TypeName javaType() {
            return ClassName.get(String.class);
        }
    }

    /** An {@code @EntityId}. */
    record Entity(OnMissing onMissing, List<TraitName> requires) implements ValueType {
        @Override
        public TypeName javaType() {
            return TypeName.LONG;
        }
    }

    /** An enum, with at least one constant. */
    record Choice(ClassName javaType, List<Spelling> constants) implements ValueType {}

    /** A record. */
    record Nested(ClassName javaType, List<Field> fields) implements ValueType {
        @Override
        public Stream<ValueType> deep() {
            return Stream.concat(
                    Stream.of(this),
                    fields.stream().flatMap(field -> field.type().deep()));
        }
    }

    /** A list. */
    record Sequence(ValueType item) implements ValueType {
        @Override
        public TypeName javaType() {
            return ParameterizedTypeName.get(
                    ClassName.get(List.class), item.javaType().box());
        }

        @Override
        public Stream<ValueType> deep() {
            return Stream.concat(Stream.of(this), item.deep());
        }
    }

    /** A value that a {@code @SavedWith} codec saves. */
    record Coded(TypeName javaType, ClassName codec) implements ValueType {}

    /** Any other object, which only a runtime-only field may hold. */
    record Opaque(TypeName javaType) implements ValueType {}
}
