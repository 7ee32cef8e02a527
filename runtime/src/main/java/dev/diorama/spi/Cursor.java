package dev.diorama.spi;

import org.jspecify.annotations.Nullable;

/**
 * The base of every generated {@code View} and {@code Ref}: a position in a trait's columns.
 *
 * <p>A cursor bound to an entity checks it at each use and marks each write. One that a loop moves by row does
 * neither, since that loop forbids structural changes and marks its rows a word at a time.
 *
 * <p>Loops reuse their cursors, so that a body too large to inline makes no garbage. The position is a field of each
 * generated class and not of this one: the JIT then knows that two traits' cursors are different objects, and can
 * still vectorise the loop.
 */
public abstract class Cursor {
    /** How many rows a page of columns has. */
    public static final int PAGE_ROWS = 2048;

    /** For generated loops: what a cursor is bound to once its loop has left the page. No entity has this handle. */
    public static final long PARKED = -1;

    /** The cursor over the same columns for a loop inside this one's. */
    @Nullable
    Cursor inner;

    /** For generated code. */
    protected Cursor() {}

    /** An entity's row in the columns of its page. */
    public static int rowOf(long entity) {
        return (int) entity & (PAGE_ROWS - 1);
    }

    /** The row to read. The entity is 0 for a cursor that is moved by row. */
    protected static int rowToRead(Columns<?> columns, int row, long entity) {
        if (entity != 0 && !columns.stillHas(row, entity)) {
            throw stale(columns, entity);
        }
        return row;
    }

    /** The row to write. */
    protected static int rowToWrite(Columns<?> columns, int row, long entity) {
        if (entity != 0) {
            if (!columns.stillHas(row, entity)) {
                throw stale(columns, entity);
            }
            columns.markWritten(row);
        }
        return row;
    }

    private static IllegalStateException stale(Columns<?> columns, long entity) {
        return new IllegalStateException(
                entity == PARKED
                        ? "This view or ref of " + columns.type() + " was used after its loop. Keep the entity's handle"
                                + " instead, which a @Self parameter gives."
                        : "This view or ref was used after its entity was destroyed or lost its " + columns.type()
                                + ".");
    }
}
