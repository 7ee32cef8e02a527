package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.events.Marks;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.ReferenceWrites;
import dev.diorama.internal.storage.identity.RowGuids;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Cursor;
import dev.diorama.spi.Lease;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.RowFlags;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Everything about 2,048 slots. A page changes worlds whole, which is what makes a swap cheap. Whatever most entities
 * do without is made on first use, and its arrays are as long as its {@link #capacity}.
 */
public final class Page extends RowLives {
    public static final int ROWS = Cursor.PAGE_ROWS;
    public static final int WORDS = ROWS / 64;
    public static final int SHIFT = Integer.numberOfTrailingZeros(ROWS);

    private static final Marks[] NO_MARKS = {};

    /** Switched off, under an ancestor that is, or in a sleeping scene. */
    public final long[] inactive = Bits.create();

    /** By trait index. */
    public final @Nullable Columns<?>[] columns;

    /** Laid out by {@link ParentLinks}. */
    public int @Nullable [] links;

    /** The cached matrices, which the hierarchy package owns. */
    public @Nullable RowCache poses;

    long[] order;
    final long[] switchedOff = Bits.create();

    /** May hold a reference whose target is not loaded. */
    public final long[] waiting = Bits.create();

    /** Also tells which storage the page is in. */
    public Lane lane;

    /** The pages that references in this one may point into, as of the last look at its change marks. */
    public @Nullable BitSet referenced;

    public boolean anyWaiting;
    final ColumnsInUse inUse = new ColumnsInUse(this);

    /** By the slot of their reader. */
    public @Nullable Marks[] marks = NO_MARKS;

    /** Rows that a swap dropped and that still hold objects. */
    long @Nullable [] unswept;

    /** By trait index: rows whose data is kept while a reference of theirs is missing. */
    public @Nullable TraitBits stripped;

    /** By trait index: rows whose add hooks have yet to run. */
    @Nullable
    TraitBits unannounced;

    /** By trait index: rows for which some add hooks have run, and others have yet to. */
    @Nullable
    TraitBits partlyAnnounced;

    public @Nullable RowGuids guids;

    @Nullable
    Notes @Nullable [] notes;

    public @Nullable Group @Nullable [] groups;
    RowOwners owners;

    /** The rows whose references {@link Relations} has yet to look at, and whether it knows of them. */
    public long @Nullable [] unindexed;

    public boolean awaitsIndexing;

    /** Whether any of its columns may hold objects. */
    boolean holdsObjects;

    private final ReferenceWrites referenceWrites = new ReferenceWrites(this);

    Page(int index, int capacity, int[] generations, Lease lease, Storage home) {
        super(index, capacity, generations, lease);
        this.order = new long[capacity];
        this.lane = home.slots.shared;
        this.columns = new Columns<?>[home.registry.types().size()];
        this.owners = new RowOwners(home.primary());
    }

    /** Something that another package works out per row. */
    public interface RowCache {
        /** The row's entity is gone. */
        void forget(int row);

        /** The page has more rows now. */
        void grow(int capacity);
    }

    @Override
    void grow(int rows) {
        capacity = rows;
        generations = lane.storage.allocator.generations(index, rows);
        order = Arrays.copyOf(order, rows);
        inUse.grow(rows);
        links = links == null ? null : Arrays.copyOf(links, rows * ParentLinks.LINKS);
        notes = notes == null ? null : Arrays.copyOf(notes, rows);
        groups = groups == null ? null : Arrays.copyOf(groups, rows);
        guids = guids == null ? null : new RowGuids(guids, rows);
        if (poses != null) {
            poses.grow(rows);
        }
    }

    public static int row(long entity) {
        return Cursor.rowOf(entity);
    }

    /** Whether a living row has the trait. */
    public boolean has(int trait, int row) {
        Columns<?> found = columns[trait];
        return found != null && found.has(row);
    }

    /** Whether the row has the trait, or would if its references were loaded. */
    public boolean holds(int trait, int row) {
        return has(trait, row) || isStripped(trait, row);
    }

    /** The living rows of one word that have the trait. */
    public long present(int trait, int word) {
        Columns<?> found = columns[trait];
        return found == null ? 0 : found.flags[RowFlags.ofWord(word)] & alive[word];
    }

    /** The trait's columns, made on first use. */
    public Columns<?> columnsFor(int trait) {
        Columns<?> found = columns[trait];
        return found != null ? found : inUse.add(trait);
    }

    boolean hasStripped(int trait) {
        long[] rows = stripped == null ? null : stripped.of(trait);
        return rows != null && Bits.next(rows, 0) >= 0;
    }

    /** Drops the marks of the traits that rows have lost. */
    public void forgetRemovals() {
        for (int word = 0; word < capacity >>> 6; word++) {
            inUse.clearFlag(RowFlags.REMOVED, word, -1L);
        }
    }

    public boolean isStripped(int trait, int row) {
        return TraitBits.get(stripped, trait, row);
    }

    public void setStripped(int trait, int row, boolean value) {
        if (isStripped(trait, row) != value) {
            stripped = TraitBits.put(stripped, columns.length, trait, row, value);
        }
    }

    public boolean isUnannounced(int trait, int row) {
        return TraitBits.get(unannounced, trait, row);
    }

    public void setUnannounced(int trait, int row, boolean value) {
        if (isUnannounced(trait, row) != value) {
            unannounced = TraitBits.put(unannounced, columns.length, trait, row, value);
        }
    }

    public boolean isPartlyAnnounced(int trait, int row) {
        return TraitBits.get(partlyAnnounced, trait, row);
    }

    public void setPartlyAnnounced(int trait, int row, boolean value) {
        if (isPartlyAnnounced(trait, row) != value) {
            partlyAnnounced = TraitBits.put(partlyAnnounced, columns.length, trait, row, value);
        }
    }

    public @Nullable Notes notes(int row) {
        return notes == null ? null : notes[row];
    }

    /** Whether any row may have some. */
    public boolean hasNotes() {
        return notes != null;
    }

    public Owner owner(int row) {
        return owners.of(row);
    }

    /** The living rows that some scenes own. */
    public long[] rowsOf(Collection<Owner> scenes) {
        return owners.rowsOf(scenes, alive);
    }

    void setOwner(int row, Owner owner) {
        if (owners.sole() != owner && owners.set(row, owner)) {
            pruneOwners();
        }
    }

    void pruneOwners() {
        owners.prune(alive);
        lane.storage.holdings.note(this);
    }

    void setGroup(int row, @Nullable Group group) {
        if (groups == null && group != null) {
            groups = new Group[capacity];
        }
        if (groups != null) {
            groups[row] = group;
        }
    }

    /** Ends the lives of some rows of one word, without touching each. */
    void killAll(int word, long rows) {
        alive[word] &= ~rows;
        dying[word] &= ~rows;
        waiting[word] &= ~rows;
        held[word] |= rows;
        aliveCount -= Long.bitCount(rows);
        structure++;
        scrub(word, rows);
    }

    @Override
    void scrub(int word, long rows) {
        inactive[word] &= ~rows;
        switchedOff[word] &= ~rows;
        inUse.clearFlag(RowFlags.PRESENT, word, rows);
        inUse.clearFlag(RowFlags.REMOVED, word, rows);
        for (Marks each : marks) {
            if (each != null) {
                each.rows[word] &= ~rows;
            }
        }
    }

    /** Lets go of everything else that a dead row holds. */
    void wipe(int row) {
        if (holdsObjects) {
            inUse.releaseObjects(row);
        }
        if (anyWaiting) {
            Bits.clear(waiting, row);
        }
        if (stripped != null || unannounced != null) {
            for (int trait = 0; trait < columns.length; trait++) {
                setStripped(trait, row, false);
                setUnannounced(trait, row, false);
                setPartlyAnnounced(trait, row, false);
            }
        }
        if (poses != null) {
            poses.forget(row);
        }
        if (links != null) {
            Arrays.fill(links, row * ParentLinks.LINKS, (row + 1) * ParentLinks.LINKS, 0);
        }
        if (guids != null) {
            guids.set(row, null);
        }
        if (notes != null) {
            notes[row] = null;
        }
        if (groups != null) {
            groups[row] = null;
        }
    }

    public @Nullable Guid givenGuid(int row) {
        return guids == null ? null : guids.of(row);
    }

    /** The rows of one word that have a {@link #givenGuid}. */
    public long withGivenGuids(int word) {
        return guids == null ? 0 : guids.given[word];
    }

    public void setGuid(int row, @Nullable Guid guid) {
        if (guids == null && guid != null) {
            guids = new RowGuids(capacity);
        }
        if (guids != null) {
            guids.set(row, guid);
        }
    }

    @Override
    public boolean isActive(int row) {
        return !Bits.get(switchedOff, row);
    }

    @Override
    public long parentId(int row) {
        return links == null ? 0 : lane.storage.entityAt(links[row * ParentLinks.LINKS + ParentLinks.PARENT]);
    }

    @Override
    public String guid(int row) {
        return lane.storage.guids.of(entity(row)).toString();
    }

    @Override
    public String sourceScene(int row) {
        return owner(row) == lane.storage.primary() ? "" : owner(row).guid;
    }

    @Override
    public ReferenceMapper referencesWritten(int row) {
        return referenceWrites.at(row);
    }

    @Override
    public long resolve(long handle) {
        return handle < 0 ? lane.storage.references.resolve(handle) : handle;
    }

    @Override
    public void reindex(int row) {
        lane.storage.relations.touch(this, row);
    }

    @Override
    public void forgetKept(int row, String trait, String field, boolean inItems) {
        Notes kept = notes(row);
        if (notes != null && kept != null) {
            notes[row] = kept.withoutValue(trait, field, inItems);
        }
    }

    /** Drops all that was kept inside a trait which the row has lost. */
    void forgetKept(int row, String trait) {
        Notes kept = notes(row);
        if (notes != null && kept != null) {
            notes[row] = kept.withoutValues(trait);
        }
    }
}
