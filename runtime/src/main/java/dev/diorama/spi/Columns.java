package dev.diorama.spi;

import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One array per field of a trait, indexed by row. Generated code extends it; games use views and refs instead.
 *
 * <p>A reference column holds a handle, 0 for none, or a negative handle for a target that is not loaded.
 *
 * @param <T> the trait's record
 */
public abstract class Columns<T> {
    /** Presence and change marks, laid out by {@link RowFlags}. The world maintains them; only a page has any. */
    public final long[] flags;

    /** Whether any change mark in {@link #flags} may be set, so that a quiet page need not be read. */
    public boolean marked;

    /** Whether a word has lost its last row since the columns were last found to be in use. */
    public boolean mayBeEmpty;

    /** Counts the times that a row gained or lost the trait, which tells a loop whether its matches still hold. */
    public long structure;

    /** Whether the world knows, for each entity, the rows of this trait that refer to it. */
    public boolean isIndexed;

    /** Whether anything that a file held inside this trait may be kept for a row, which a removal must then drop. */
    public boolean keepsValues;

    /** Whether a default may stand in for such a value, which a write must then drop. Unknown fields slow no write. */
    public boolean hasStandIns;

    /** {@link TraitType#holdsObjects}, without the call. */
    public final boolean holdsObjects;

    private final TraitType<T> type;
    private final long[] alive;
    private final EntityRows entities;

    private final int[] leaseCounts;
    private final int leaseAt;
    private final int leaseCount;
    private int[] generations;
    private @Nullable Cursor checkedCursor;
    private @Nullable Cursor uncheckedCursor;

    /** For generated code. */
    protected Columns(TraitType<T> type, EntityRows entities) {
        this.type = type;
        this.holdsObjects = type.holdsObjects();
        this.alive = entities.alive();
        this.entities = entities;
        this.generations = entities.generations();
        Lease lease = entities.lease();
        this.leaseCounts = lease.counts();
        this.leaseAt = lease.at();
        this.leaseCount = leaseCounts[leaseAt];
        this.flags = new long[alive.length == 0 ? 0 : RowFlags.LENGTH];
    }

    /** The trait stored here. */
    public final TraitType<T> type() {
        return type;
    }

    /** The source of {@code @WorldOwned} fields. */
    public final EntityRows entities() {
        return entities;
    }

    /** Whether the row's entity, which must be alive, has the trait. */
    public final boolean has(int row) {
        return (flags[RowFlags.at(row)] & (1L << row)) != 0;
    }

    /** Whether the row has the trait and still belongs to {@code entity}. */
    public final boolean has(int row, long entity) {
        return has(row) && generations[row] == (int) (entity >>> 32);
    }

    /**
     * The same for a caller that may have held on to these columns while a swap dropped their page. A loop gives a
     * negative entity, since no row is reused while it runs.
     */
    final boolean stillHas(int row, long entity) {
        return entity < 0 ? has(row) && isAlive(row) : has(row, entity) && leaseCounts[leaseAt] == leaseCount;
    }

    private boolean isAlive(int row) {
        return (alive[row >>> 6] & (1L << row)) != 0;
    }

    /** Whether any living row of this one's word has the trait. */
    public final boolean anyNear(int row) {
        return (flags[RowFlags.at(row)] & alive[row >>> 6]) != 0;
    }

    /** Follows the page to more rows. Each keeps its number. */
    public final void grow(int capacity) {
        generations = entities.generations();
        resize(capacity);
    }

    /** Gives every array this length. */
    protected abstract void resize(int capacity);

    /** Whether the row belongs to {@code entity} and that is alive, with or without the trait. */
    public final boolean isOf(int row, long entity) {
        return isAlive(row) && generations[row] == (int) (entity >>> 32);
    }

    /** Gives the row's entity the trait, with none of the rules that the world keeps around that. */
    public final void markAdded(int row) {
        markAdded(row, 1L << row);
    }

    /** The same for some of the 64 rows that share a word with {@code row}. */
    public final void markAdded(int row, long rows) {
        int at = RowFlags.at(row);
        long[] words = flags;
        words[at + RowFlags.ADDED] |= rows;
        words[at + RowFlags.PRESENT] |= rows;
        marked = true;
        structure++;
    }

    /** Notes that the row was possibly written. */
    public final void markWritten(int row) {
        flags[RowFlags.at(row) + RowFlags.WRITTEN] |= 1L << row;
        marked = true;
    }

    /** Takes the trait from the row's entity, with none of the world's rules. The row's values stay. */
    public final void markRemoved(int row) {
        int at = RowFlags.at(row);
        long[] words = flags;
        words[at + RowFlags.REMOVED] |= 1L << row;
        words[at + RowFlags.PRESENT] &= ~(1L << row);
        marked = true;
        structure++;
    }

    /** What each reference that the game writes into the row must pass through. It is good until the next call. */
    public final ReferenceMapper referencesWritten(int row) {
        noteReferences(row);
        return entities.referencesWritten(row);
    }

    /** What each reference that the game looks for in a collection must pass through. */
    public final ReferenceMapper referencesSought() {
        return (given, field) -> entities.resolve(given);
    }

    /** Notes that the row may refer to other entities than it did. */
    public final void noteReferences(int row) {
        if (isIndexed) {
            entities.reindex(row);
        }
    }

    /** Notes that the game sets a field, given by its saved names from the trait down. */
    public final void forgetKept(int row, String field) {
        entities.forgetKept(row, type.name(), field, true);
    }

    /**
     * The same for a collection. Items that come through an edit of it keep what they had, so only a new one that repeats
     * the held one counts as setting them.
     */
    @SuppressWarnings("ReferenceEquality") // The held one itself has merely been written back.
    public final void forgetKept(int row, String field, Object given, @Nullable Object held) {
        entities.forgetKept(row, type.name(), field, given != held && given.equals(held));
    }

    /** The cursor that every loop of one form uses on these columns when {@code depth} other loops enclose it. */
    public final Cursor loopCursor(int depth, boolean checked) {
        Cursor cursor = checked ? checkedCursor : uncheckedCursor;
        if (cursor == null) {
            cursor = newCursor(checked);
            checkedCursor = checked ? cursor : checkedCursor;
            uncheckedCursor = checked ? uncheckedCursor : cursor;
        }
        for (int level = 0; level < depth; level++) {
            if (cursor.inner == null) {
                cursor.inner = newCursor(checked);
            }
            cursor = cursor.inner;
        }
        return cursor;
    }

    /** A new ref over these columns. A tag has none. */
    protected Cursor newCursor(boolean checked) {
        throw new UnsupportedOperationException(type + " has no fields.");
    }

    /** Builds the row's record. */
    public abstract T get(int row);

    /** Stores a record in a row. A bad value throws before anything is stored. */
    public abstract void set(int row, T value);

    /** Gives every field its default. */
    public abstract void reset(int row);

    /** Reads the fields of an object that {@code in} has begun, up to its end. Absent fields keep their values. */
    public abstract void read(int row, ValueReader in);

    /** Writes the name and value of every saved field, without the braces around them. */
    public abstract void write(int row, ValueWriter out);

    /** Copies one row's saved fields, references as stored, sharing nothing mutable. Runtime-only fields are left alone. */
    public abstract void copySaved(int row, Columns<T> from, int fromRow);

    /** The array of one of the trait's {@link TraitType#columns}. It is replaced when the page grows. */
    public abstract Object array(int column);

    /** Copies the first rows of other columns of this trait in bulk: their saved fields, and perhaps runtime-only values. */
    public final void copyRows(Columns<?> from, int rows, boolean withRuntimeValues) {
        List<Column> described = type.columns();
        for (int at = 0; at < described.size(); at++) {
            Column column = described.get(at);
            if (column.isSaved() || (withRuntimeValues && column.kind() == Column.Kind.RUNTIME_VALUE)) {
                column.copy(from.array(at), array(at), rows);
            }
        }
    }

    /** Whether two rows hold the same saved values, comparing floats by their bits and references as stored. */
    public abstract boolean sameSaved(int row, Columns<T> other, int otherRow);

    /** Passes every saved reference of the row that is not 0 through {@code mapper} and stores the result. */
    public void remap(int row, ReferenceMapper mapper) {}

    /** Shows {@code visitor} every asset reference of the row. */
    public void visitAssets(int row, AssetVisitor visitor) {}

    /** Refuses a record that tries to change a {@code @WorldOwned} field. */
    protected static void requireUnchanged(String field, Object given, Object current, Object unset) {
        if (!Objects.equals(given, current) && !Objects.equals(given, unset)) {
            throw new IllegalArgumentException("EntityAttributes." + field + " belongs to the world. Change it with "
                    + "World.setActive, World.setGuid, SceneGraph.setParent or SceneManager.moveToScene.");
        }
    }
}
