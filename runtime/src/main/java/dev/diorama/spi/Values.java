package dev.diorama.spi;

import org.jspecify.annotations.Nullable;

/** For generated code: the checks on single values. */
public final class Values {
    /** The handles of targets that are not loaded count down from here. Their low halves are no entity's slot. */
    public static final long FIRST_WAITING = -(1L << 40) - 1;

    private Values() {}

    /** Refuses null, which no file can hold. */
    public static <V> V required(@Nullable V value, String field) {
        if (value == null) {
            throw new IllegalArgumentException(
                    field
                            + " cannot be or hold null, since it is saved. Use an empty value or an Optional, or mark it @RuntimeOnly.");
        }
        return value;
    }

    /** Refuses a negative number that is no waiting handle. */
    public static long entity(long value, String field) {
        if (value < 0 && value > FIRST_WAITING) {
            throw noEntity(value, field);
        }
        return value;
    }

    /** The refusal of a number that names no entity, loaded or not. */
    public static IllegalArgumentException noEntity(long value, String field) {
        return new IllegalArgumentException(field + " was given " + value + ", which is no entity. Use 0 for none.");
    }

    /** Stores an object unless it is there already, as a default mostly is. That spares the collector's write barrier. */
    @SuppressWarnings("ReferenceEquality")
    public static <V extends @Nullable Object> void store(V[] column, int row, V value) {
        if (column[row] != value) {
            column[row] = value;
        }
    }

    /** Passes a reference through {@code mapper}, unless it is none. */
    public static long remap(long stored, ReferenceField field, ReferenceMapper mapper) {
        long mapped = stored == 0 ? 0 : mapper.map(stored, field);
        return mapped == ReferenceMapper.DROP ? 0 : mapped;
    }
}
