package dev.diorama.trait;

/** The layout of {@link Columns#flags}: one run of words per flag, with a bit for each row of a page. */
public final class RowFlags {
    private static final int WORDS = Cursor.PAGE_ROWS / Long.SIZE;

    /** The entity has the trait. */
    public static final int PRESENT = 0;
    /** Possibly written since the marks were last handed to their readers. */
    public static final int WRITTEN = WORDS;
    /** Added since then. */
    public static final int ADDED = 2 * WORDS;
    /** Removed since then. */
    public static final int REMOVED = 3 * WORDS;
    /** How many words there are in all. */
    public static final int LENGTH = 4 * WORDS;

    private RowFlags() {}

    /** Where in each run the word that holds {@code row} is. */
    public static int at(int row) {
        return row >>> 6;
    }
}
