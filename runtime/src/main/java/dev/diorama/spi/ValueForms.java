package dev.diorama.spi;

import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** For generated code: the forms that are the same for every trait. */
public final class ValueForms {
    public static final ValueForm<Boolean> BOOLEAN =
            new Plain<>(in -> in.readBoolean(false), ValueWriter::writeBoolean);
    public static final ValueForm<Byte> BYTE = new Plain<>(
            in -> (byte) in.readInt(0, Byte.MIN_VALUE, Byte.MAX_VALUE), (out, value) -> out.writeLong(value));
    public static final ValueForm<Short> SHORT = new Plain<>(
            in -> (short) in.readInt(0, Short.MIN_VALUE, Short.MAX_VALUE), (out, value) -> out.writeLong(value));
    public static final ValueForm<Integer> INT = new Plain<>(in -> in.readInt(0), (out, value) -> out.writeLong(value));
    public static final ValueForm<Long> LONG = new Plain<>(in -> in.readLong(0), ValueWriter::writeLong);
    public static final ValueForm<Float> FLOAT = new Plain<>(in -> in.readFloat(0), ValueWriter::writeFloat);
    public static final ValueForm<Double> DOUBLE = new Plain<>(in -> in.readDouble(0), ValueWriter::writeDouble);
    public static final ValueForm<Character> CHAR =
            new Plain<>(in -> in.readChar('\0'), (out, value) -> out.writeString(value.toString()));
    public static final ValueForm<String> STRING = new Plain<>(in -> in.readString(""), ValueWriter::writeString);
    public static final ValueForm<Integer> COLOR =
            new Plain<>(in -> in.readRgb(0), (out, value) -> out.writeLong(value));

    private ValueForms() {}

    /** An immutable list of items. */
    public static <V> ValueForm<List<V>> listOf(ValueForm<V> item) {
        return new ListForm<>(item);
    }

    /** An asset reference of the given kind. */
    public static ValueForm<String> asset(String kind) {
        return new Plain<String>(in -> in.readString(""), ValueWriter::writeString) {
            @Override
            public void visitAssets(String value, AssetVisitor visitor) {
                visitor.visit(kind, value);
            }
        };
    }

    /** A reference to an entity. */
    public static ValueForm<Long> entity(ReferenceField reference) {
        return new Plain<Long>(in -> in.readEntity(0), ValueWriter::writeEntity) {
            @Override
            public Long accept(@Nullable Long value, String field) {
                Long given = Values.required(value, field);
                Values.entity(given, field);
                return given;
            }

            @Override
            public Long remap(Long value, ReferenceMapper mapper) {
                long mapped = Values.remap(value, reference, mapper);
                return mapped == value ? value : Long.valueOf(mapped);
            }
        };
    }

    /** An enum, whose {@code constants} are saved as the {@code names} at the same positions. */
    public static <E extends Enum<E>> ValueForm<E> enumOf(List<E> constants, FieldNames names) {
        Map<E, String> saved = new HashMap<>();
        for (int index = 0; index < constants.size(); index++) {
            saved.put(constants.get(index), names.name(index));
        }
        return new ValueForm<E>() {
            @Override
            public E read(ValueReader in) {
                return constants.get(in.readEnum(names, 0));
            }

            @Override
            public E read(ValueReader in, E fallback) {
                return constants.get(in.readEnum(names, constants.indexOf(fallback)));
            }

            @Override
            public void write(E value, ValueWriter out) {
                out.writeString(Objects.requireNonNull(
                        saved.get(value),
                        "An enum gained a constant after its trait was compiled. Rebuild the trait."));
            }
        };
    }

    /** A value that a game's codec saves. */
    public static <V> Coded<V> coded(FieldCodec<V> codec) {
        return new Coded<>(codec);
    }

    /**
     * The form of a {@code @SavedWith} field.
     *
     * @param <V> the field's type
     */
    public static final class Coded<V> extends ValueForm<V> {
        private final FieldCodec<V> codec;

        private Coded(FieldCodec<V> codec) {
            this.codec = codec;
        }

        /** A new value for a field that has been given none. */
        public V initial() {
            return Objects.requireNonNull(codec.initial(), "A codec's initial() gave null.");
        }

        @Override
        public V read(ValueReader in) {
            return Objects.requireNonNull(codec.read(in), "A codec's read() gave null.");
        }

        @Override
        public void write(V value, ValueWriter out) {
            OneValueWriter.write(codec, value, out);
        }

        @Override
        public V copy(V value) {
            return Objects.requireNonNull(codec.copy(value), "A codec's copy() gave null.");
        }

        @Override
        public boolean same(V value, V other) {
            return codec.same(value, other);
        }
    }

    private static class Plain<V> extends ValueForm<V> {
        private final Function<ValueReader, V> reader;
        private final BiConsumer<ValueWriter, V> writer;

        Plain(Function<ValueReader, V> reader, BiConsumer<ValueWriter, V> writer) {
            this.reader = reader;
            this.writer = writer;
        }

        @Override
        public V read(ValueReader in) {
            return reader.apply(in);
        }

        @Override
        public void write(V value, ValueWriter out) {
            writer.accept(out, value);
        }
    }
}
