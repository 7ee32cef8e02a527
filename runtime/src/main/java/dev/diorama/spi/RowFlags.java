package dev.diorama.spi;

/**
 * The layout of {@link Columns#flags}. Each 64 rows have one word per flag, side by side, so that adding or removing a
 * trait touches one cache line of them.
 */
public final class RowFlags {
    /** The entity has the trait. */
    public static final int PRESENT = 0;

    /** Possibly written since the marks were last handed to their readers. */
    public static final int WRITTEN = 1;

    /** Added since then, which also counts as written. */
    public static final int ADDED = 2;

    /** Removed since then. */
    public static final int REMOVED = 3;

    /** How many words there are in all. */
    public static final int LENGTH = Cursor.PAGE_ROWS / Long.SIZE * 4;

    private RowFlags() {}

    /** Where the flags of a row begin. */
    public static int at(int row) {
        return ofWord(row >>> 6);
    }

    /** Where the flags of the {@code word}th 64 rows begin. */
    public static int ofWord(int word) {
        return word << 2;
    }
}
