package dev.diorama.spi.form;

import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.Values;
import dev.diorama.trait.FieldCodec;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** For generated code: the forms that are the same for every trait. */
public final class ValueForms {
    public static final ValueForm<Boolean> BOOLEAN =
            new Plain<>(in -> in.readBoolean(false), ValueWriter::writeBoolean);
    public static final ValueForm<Byte> BYTE = new Whole<>(Byte.MIN_VALUE, Byte.MAX_VALUE, value -> (byte) value);
    public static final ValueForm<Short> SHORT = new Whole<>(Short.MIN_VALUE, Short.MAX_VALUE, value -> (short) value);
    public static final ValueForm<Integer> INT =
            new Whole<>(Integer.MIN_VALUE, Integer.MAX_VALUE, value -> (int) value);
    public static final ValueForm<Long> LONG = new Whole<>(Long.MIN_VALUE, Long.MAX_VALUE, value -> value);
    public static final ValueForm<Float> FLOAT = new Plain<>(in -> in.readFloat(0), ValueWriter::writeFloat);
    public static final ValueForm<Double> DOUBLE = new Plain<>(in -> in.readDouble(0), ValueWriter::writeDouble);
    public static final ValueForm<Character> CHAR =
            new Plain<>(in -> in.readChar('\0'), (out, value) -> out.writeString(value.toString()));
    public static final ValueForm<String> STRING = new Text();
    public static final ValueForm<UUID> ID = new Id();
    public static final ValueForm<Integer> COLOR =
            new Whole<>(Integer.MIN_VALUE, Integer.MAX_VALUE, value -> (int) value) {
                @Override
                public Integer read(ValueReader in) {
                    return in.readRgb(0);
                }
            };

    private ValueForms() {}

    /** A long that is not declared to be or not to be an entity. */
    public static ValueForm<Long> unmarkedLong(String field) {
        return new Whole<Long>(Long.MIN_VALUE, Long.MAX_VALUE, value -> value) {
            @Override
            public void write(Long value, ValueWriter out) {
                writeUnmarked(value, field, out);
            }

            @Override
            public String keyText(Long value, FormWriter out) {
                out.noteUnmarked(value, field);
                return value.toString();
            }
        };
    }

    /** Writes such a long. */
    public static void writeUnmarked(long value, String field, ValueWriter out) {
        ((FormWriter) out).noteUnmarked(value, field);
        out.writeLong(value);
    }

    /** The UUID that a text spells in the usual form, or null. */
    public static @Nullable UUID parseUuid(String text) {
        return Id.FORM.matcher(text).matches() ? UUID.fromString(text) : null;
    }

    /** An asset reference of the given kind. */
    public static ValueForm<String> asset(String kind) {
        return new Text() {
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
            public @Nullable Long remap(Long value, ReferenceMapper mapper) {
                long mapped = value == 0 ? 0 : mapper.map(value, reference);
                if (mapped == ReferenceMapper.DROP) {
                    return null;
                }
                return mapped == value ? value : Long.valueOf(mapped);
            }

            @Override
            public boolean holdsEntities() {
                return true;
            }

            @Override
            Comparator<Long> order() {
                return Comparator.naturalOrder();
            }

            @Override
            public Long parseKey(String text, FormReader in) {
                return in.entityNamed(text);
            }

            @Override
            public @Nullable String keyText(Long value, FormWriter out) {
                return out.keyOf(value);
            }
        };
    }

    /**
     * An enum, whose {@code constants} are saved as the {@code names} at the same positions.
     *
     * @param fallback the position of the one that stands in for a name that is gone, or -1
     */
    public static <E> ValueForm<E> enumOf(List<E> constants, FieldNames names, int fallback) {
        Map<E, Integer> positions = new HashMap<>();
        constants.forEach(constant -> positions.put(constant, positions.size()));
        return new ValueForm<E>() {
            @Override
            public E read(ValueReader in) {
                return read(in, constants.get(0));
            }

            @Override
            public E read(ValueReader in, E held) {
                return constants.get(in.readEnum(names, fallback >= 0 ? fallback : rank(held)));
            }

            @Override
            public void write(E value, ValueWriter out) {
                out.writeString(names.name(rank(value)));
            }

            @Override
            Comparator<E> order() {
                return Comparator.comparingInt(constant -> positions.getOrDefault(constant, -1));
            }

            private int rank(E value) {
                return Objects.requireNonNull(
                        positions.get(value),
                        "An enum gained a constant after its trait was compiled. Rebuild the trait.");
            }

            @Override
            public boolean mayRetire() {
                return true;
            }

            @Override
            public @Nullable E parseKey(String text, FormReader in) {
                return names.indexOf(text) < 0 ? null : constants.get(names.indexOf(text));
            }

            @Override
            public String describeKey() {
                return "one of " + names.all();
            }

            @Override
            public String keyText(E value, FormWriter out) {
                return names.name(rank(value));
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

    private static class Text extends Plain<String> {
        Text() {
            super(in -> in.readString(""), ValueWriter::writeString);
        }

        @Override
        Comparator<String> order() {
            return Comparator.naturalOrder();
        }

        @Override
        public String parseKey(String text, FormReader in) {
            return text;
        }
    }

    private static class Whole<V extends Number> extends Plain<V> {
        private final long min;
        private final long max;
        private final LongFunction<V> box;

        Whole(long min, long max, LongFunction<V> box) {
            super(
                    in -> box.apply(max == Long.MAX_VALUE ? in.readLong(0) : in.readInt(0, (int) min, (int) max)),
                    (out, value) -> out.writeLong(value.longValue()));
            this.min = min;
            this.max = max;
            this.box = box;
        }

        @Override
        Comparator<V> order() {
            return (value, other) -> Long.compare(value.longValue(), other.longValue());
        }

        @Override
        public @Nullable V parseKey(String text, FormReader in) {
            try {
                long value = Long.parseLong(text);
                return value >= min && value <= max ? box.apply(value) : null;
            } catch (NumberFormatException noNumber) {
                return null;
            }
        }
    }

    private static final class Id extends Plain<UUID> {
        /** {@link UUID#fromString} takes shorter groups too, which would not be written back as they were. */
        static final Pattern FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

        Id() {
            super(in -> ((FormReader) in).readUuid(new UUID(0, 0)), (out, value) -> out.writeString(value.toString()));
        }

        @Override
        public UUID read(ValueReader in, UUID fallback) {
            return ((FormReader) in).readUuid(fallback);
        }

        /** As their texts sort. */
        @Override
        Comparator<UUID> order() {
            return Comparator.comparing(UUID::getMostSignificantBits, Long::compareUnsigned)
                    .thenComparing(UUID::getLeastSignificantBits, Long::compareUnsigned);
        }

        @Override
        public @Nullable UUID parseKey(String text, FormReader in) {
            return parseUuid(text);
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
