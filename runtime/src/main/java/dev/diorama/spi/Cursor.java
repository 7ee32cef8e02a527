package dev.diorama.spi;

import org.jspecify.annotations.Nullable;

/**
 * The base of every generated {@code View} and {@code Ref}: a position in a trait's columns.
 *
 * <p>A cursor checks its row only once the world's {@link Revision} has moved on from when it was placed, and marks each
 * write. A loop that forbids structural changes marks its rows a word at a time, and uses a subclass that does neither.
 * The JIT can then drop the checks from such a loop whatever it has seen other cursors do.
 *
 * <p>Loops reuse their cursors, so that a body too large to inline makes no garbage. The position is a field of each
 * generated class and not of this one: the JIT then knows that two traits' cursors are different objects, and can
 * still vectorise the loop.
 */
public abstract class Cursor {
    /** How many rows a page of columns has. */
    public static final int PAGE_ROWS = 2048;

    /** In place of an entity: the cursor's loop has left the page. No entity has this handle. */
    public static final long PARKED = 1;

    /** In place of an entity: the cursor is moved by a loop that may change the structure. */
    public static final long IN_LOOP = -1;

    /** The same, over a trait whose change marks nothing reads. */
    public static final long IN_LOOP_UNWATCHED = -2;

    private static final Revision NO_WORLD = new Revision();

    private Revision revision = NO_WORLD;
    private long placedAt = -1;

    /** The cursor over the same columns for a loop inside this one's. */
    @Nullable
    Cursor inner;

    /** For generated code. */
    protected Cursor() {}

    /** An entity's row in the columns of its page. */
    public static int rowOf(long entity) {
        return (int) entity & (PAGE_ROWS - 1);
    }

    /** For generated code: the rows that the cursor is given have its trait, until the world's next change. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    public final void trustUntilChanged(Revision world) {
        if (revision != world) {
            revision = world;
        }
        placedAt = world.count;
    }

    /** For generated loops: makes the next use check. */
    public final void stopTrusting() {
        placedAt = -1;
    }

    /** The row to read. */
    protected int rowToRead(Columns<?> columns, int row, long entity) {
        if (placedAt != revision.count) {
            check(columns, row, entity);
        }
        return row;
    }

    /** The row to write. */
    protected int rowToWrite(Columns<?> columns, int row, long entity) {
        boolean isTrusted = placedAt == revision.count;
        if (!isTrusted) {
            check(columns, row, entity);
        }
        // A query that has begun to watch the trait moves the revision too.
        if (entity != IN_LOOP_UNWATCHED || !isTrusted) {
            columns.markWritten(row);
        }
        return row;
    }

    /** Either, for a loop that forbids structural changes. Its entity is 0 until the loop leaves the page. */
    protected static int uncheckedRow(Columns<?> columns, int row, long entity) {
        if (entity != 0) {
            throw stale(columns, entity);
        }
        return row;
    }

    private static void check(Columns<?> columns, int row, long entity) {
        if (!columns.stillHas(row, entity)) {
            throw stale(columns, entity);
        }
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
