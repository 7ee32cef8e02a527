package dev.diorama.trait;

/**
 * The base of every generated {@code View} and {@code Ref}: a position in a trait's columns.
 *
 * <p>A cursor bound to an entity checks it at each use and marks each write. One that a loop moves by row does
 * neither, since that loop forbids structural changes and marks its rows a word at a time.
 */
public abstract class Cursor {
    /** How many rows a page of columns has. */
    public static final int PAGE_ROWS = 1024;

    private int row;
    private long entity;

    /** For generated code. */
    protected Cursor() {}

    /** For generated loops: moves, unchecked, to a row. */
    public final void moveToRow(int row) {
        this.row = row;
    }

    /** For generated code: binds to an entity whose row is in this cursor's columns. */
    public final void bindTo(long entity) {
        this.entity = entity;
        this.row = rowOf(entity);
    }

    /** An entity's row in the columns of its page. */
    public static int rowOf(long entity) {
        return (int) entity & (PAGE_ROWS - 1);
    }

    /** The row to read. */
    protected final int rowToRead(Columns<?> columns) {
        if (entity != 0 && !columns.has(row, entity)) {
            throw stale(columns);
        }
        return row;
    }

    /** The row to write. */
    protected final int rowToWrite(Columns<?> columns) {
        if (entity != 0) {
            if (!columns.has(row, entity)) {
                throw stale(columns);
            }
            columns.flags[RowFlags.at(row) + RowFlags.WRITTEN] |= 1L << row;
            columns.marked = true;
        }
        return row;
    }

    private static IllegalStateException stale(Columns<?> columns) {
        return new IllegalStateException(
                "This view or ref was used after its entity was destroyed or lost its " + columns.type() + ".");
    }
}
