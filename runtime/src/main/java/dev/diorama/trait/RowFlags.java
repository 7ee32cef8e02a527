package dev.diorama.trait;

/**
 * The layout of {@link Columns#flags}. For each 64 rows it holds one word per flag, side by side, so that adding or
 * removing a trait touches one cache line.
 */
public final class RowFlags {
    /** The entity has the trait. */
    public static final int PRESENT = 0;
    /** Possibly written since the marks were last handed to their readers. */
    public static final int WRITTEN = 1;
    /** Added since then. */
    public static final int ADDED = 2;
    /** Removed since then. */
    public static final int REMOVED = 3;
    /** How many words stand side by side. */
    public static final int COUNT = 4;

    private RowFlags() {}

    /** The index of the first of the words that hold {@code row}. */
    public static int at(int row) {
        return (row >>> 6) * COUNT;
    }
}
