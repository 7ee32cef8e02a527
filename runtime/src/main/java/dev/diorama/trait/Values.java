package dev.diorama.trait;

import org.jspecify.annotations.Nullable;

/** For generated code: the checks on single values, and the rules for references that wait for their target. */
public final class Values {
    private Values() {}

    /** Refuses null, which no file can hold. */
    public static <V> V required(@Nullable V value, String field) {
        if (value == null) {
            throw new IllegalArgumentException(
                    field + " cannot be or hold null, since it is saved. Use an empty value, or mark it @RuntimeOnly.");
        }
        return value;
    }

    /** Refuses a negative number, which a column would take for a waiting reference. */
    public static long entity(long value, String field) {
        if (value < 0) {
            throw new IllegalArgumentException(field + " was given " + value + ", which is no entity. Use 0 for none.");
        }
        return value;
    }

    /** Stores an object unless it is there already, as a default mostly is. That spares the collector's write barrier. */
    @SuppressWarnings("ReferenceEquality")
    public static <V extends @Nullable Object> void store(V[] column, int row, V value) {
        if (column[row] != value) {
            column[row] = value;
        }
    }

    /** A stored reference as the game sees it. */
    public static long shown(long stored) {
        return Math.max(stored, 0);
    }

    /** What to store when the game hands back a reference that it may have read as none. */
    public static long keepPending(long stored, long given) {
        return stored < 0 && given == 0 ? stored : given;
    }

    /** Passes a reference through {@code mapper}, unless it is none. */
    public static long remap(long stored, ReferenceField field, ReferenceMapper mapper) {
        return stored == 0 ? 0 : mapper.map(stored, field);
    }
}
