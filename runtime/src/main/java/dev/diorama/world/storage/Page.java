package dev.diorama.world.storage;

import dev.diorama.trait.Columns;
import dev.diorama.trait.Cursor;
import dev.diorama.trait.EntityRows;
import dev.diorama.trait.RowFlags;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything about 1,024 slots. A page changes worlds whole, which is what makes a swap cheap. Whatever most entities
 * do without is made on first use.
 */
public final class Page implements EntityRows {
    public static final int ROWS = Cursor.PAGE_ROWS;
    public static final int WORDS = ROWS / 64;
    public static final int SHIFT = 10;

    private static final Columns<?>[] NO_COLUMNS = {};
    private static final Marks[] NO_MARKS = {};

    public final int index;
    public final long[] alive = Bits.create();
    /** Switched off, under an ancestor that is, or in a sleeping scene. */
    public final long[] inactive = Bits.create();
    /** By trait index. */
    public final @Nullable Columns<?>[] columns;
    /** Laid out by {@link Family}. */
    public int @Nullable [] links;
    /** The cached matrices, which the hierarchy package owns. */
    public @Nullable RowCache poses;

    /** Whether propagation has marks to read here besides those that are pending in the columns. */
    public boolean posesDue = true;

    final int[] generations;
    final long[] order = new long[ROWS];
    /** Alive, or not yet fit for reuse. */
    final long[] taken = Bits.create();

    final long[] switchedOff = Bits.create();
    final long[] dying = Bits.create();
    final long[] hasGuid = Bits.create();
    /** May hold a reference whose target is not loaded. */
    final long[] waiting = Bits.create();

    Storage home;
    int aliveCount;
    int firstFreeWord;
    /** Every entity here is leaving in the swap under way. */
    boolean doomed;

    /** The pages that references in this one may point into, as of the last look at its change marks. */
    @Nullable
    BitSet referenced;

    boolean anyWaiting;
    Columns<?>[] columnsInUse = NO_COLUMNS;
    Marks[] marks = NO_MARKS;
    /** Rows that a swap dropped and that still hold objects. */
    long @Nullable [] unswept;
    /** By trait index: rows whose data is kept while a reference of theirs is missing. */
    long @Nullable [] @Nullable [] stripped;
    /** By trait index: rows whose add hooks have yet to run. */
    long @Nullable [] @Nullable [] unannounced;

    long @Nullable [] guidBits;

    @Nullable
    String @Nullable [] guidTexts;

    @Nullable
    Notes @Nullable [] notes;

    @Nullable
    Group @Nullable [] groups;
    /** The owner of every row, while {@link #owners} is null. */
    Owner soleOwner;

    Owner @Nullable [] owners;

    Page(int index, int[] generations, Storage home) {
        this.index = index;
        this.generations = generations;
        this.home = home;
        this.columns = new Columns<?>[home.registry.types().size()];
        this.soleOwner = home.primary();
    }

    /** Something that another package works out per row. */
    public interface RowCache {
        /** The row's entity is gone. */
        void forget(int row);
    }

    public static int row(long entity) {
        return Cursor.rowOf(entity);
    }

    public int slot(int row) {
        return index << SHIFT | row;
    }

    public long entity(int row) {
        return (long) generations[row] << 32 | slot(row);
    }

    public boolean has(int trait, int row) {
        Columns<?> found = columns[trait];
        return found != null && found.has(row);
    }

    /** Whether the row has the trait, or would if its references were loaded. */
    public boolean holds(int trait, int row) {
        return has(trait, row) || isStripped(trait, row);
    }

    /** One word of a trait's presence bits. */
    public long present(int trait, int word) {
        Columns<?> found = columns[trait];
        return found == null ? 0 : found.flags[word];
    }

    /** The trait's columns, made on first use. */
    public Columns<?> columnsFor(int trait) {
        Columns<?> found = columns[trait];
        return found != null ? found : createColumns(trait);
    }

    private Columns<?> createColumns(int trait) {
        Columns<?> created = home.registry.types().get(trait).newColumns(ROWS, this);
        columns[trait] = created;
        home.traits.list(index, this);
        columnsInUse = Arrays.copyOf(columnsInUse, columnsInUse.length + 1);
        columnsInUse[columnsInUse.length - 1] = created;
        return created;
    }

    boolean isStripped(int trait, int row) {
        return isSet(stripped, trait, row);
    }

    void setStripped(int trait, int row, boolean value) {
        stripped = put(stripped, trait, row, value);
    }

    boolean isUnannounced(int trait, int row) {
        return isSet(unannounced, trait, row);
    }

    void setUnannounced(int trait, int row, boolean value) {
        unannounced = put(unannounced, trait, row, value);
    }

    private static boolean isSet(long @Nullable [] @Nullable [] byTrait, int trait, int row) {
        long[] bits = byTrait == null ? null : byTrait[trait];
        return bits != null && Bits.get(bits, row);
    }

    private long @Nullable [] @Nullable [] put(
            long @Nullable [] @Nullable [] byTrait, int trait, int row, boolean value) {
        if (isSet(byTrait, trait, row) == value) {
            return byTrait;
        }
        long[][] result = byTrait == null ? new long[columns.length][] : byTrait;
        if (result[trait] == null) {
            result[trait] = Bits.create();
        }
        Bits.put(result[trait], row, value);
        return result;
    }

    boolean isDying(int row) {
        return doomed || Bits.get(dying, row);
    }

    public Owner owner(int row) {
        return owners == null ? soleOwner : owners[row];
    }

    /** The first living row at or after {@code from} that a scene owns, or -1. */
    int nextOwnedBy(Owner owner, int from) {
        int row = owners == null && soleOwner != owner ? -1 : Bits.next(alive, from);
        while (row >= 0 && owner(row) != owner) {
            row = Bits.next(alive, row + 1);
        }
        return row;
    }

    void setOwner(int row, Owner owner) {
        if (owners == null) {
            if (owner == soleOwner) {
                return;
            }
            if (aliveCount == 1) {
                soleOwner = owner;
                return;
            }
            owners = new Owner[ROWS];
            Arrays.fill(owners, soleOwner);
        }
        owners[row] = owner;
    }

    void setGroup(int row, @Nullable Group group) {
        if (groups == null && group != null) {
            groups = new Group[ROWS];
        }
        if (groups != null) {
            groups[row] = group;
        }
    }

    /** Takes the lowest free row, or gives -1. */
    int claimRow() {
        for (int word = firstFreeWord; word < WORDS; word++) {
            while (taken[word] != -1L) {
                int row = Bits.lowest(word, ~taken[word]);
                taken[word] |= 1L << row;
                // A row whose generations have run out stays taken, so that no handle is ever given twice.
                if (generations[row] != Integer.MAX_VALUE) {
                    generations[row]++;
                    alive[word] |= 1L << row;
                    aliveCount++;
                    firstFreeWord = word;
                    return row;
                }
            }
        }
        firstFreeWord = WORDS;
        return -1;
    }

    void freeRow(int row) {
        Bits.clear(taken, row);
        firstFreeWord = Math.min(firstFreeWord, row >>> 6);
    }

    /** Ends the lives of some rows of one word. What they hold stays until {@link #wipe}. */
    void kill(int word, long rows) {
        long rest = ~rows;
        alive[word] &= rest;
        dying[word] &= rest;
        aliveCount -= Long.bitCount(rows);
        for (Columns<?> each : columnsInUse) {
            each.flags[word + RowFlags.PRESENT] &= rest;
            each.flags[word + RowFlags.REMOVED] &= rest;
        }
        for (Marks each : marks) {
            each.rows[word] &= rest;
        }
        if (anyWaiting) {
            waiting[word] &= rest;
        }
    }

    /** Makes a dead row fit for reuse, and lets go of every object in it. */
    void wipe(int row) {
        for (Columns<?> each : columnsInUse) {
            if (each.holdsObjects) {
                each.reset(row);
            }
        }
        if (Bits.get(inactive, row)) {
            Bits.clear(inactive, row);
            Bits.clear(switchedOff, row);
        }
        if (stripped != null || unannounced != null) {
            for (int trait = 0; trait < columns.length; trait++) {
                setStripped(trait, row, false);
                setUnannounced(trait, row, false);
            }
        }
        if (poses != null) {
            poses.forget(row);
        }
        if (links != null) {
            Arrays.fill(links, row * Family.LINKS, (row + 1) * Family.LINKS, 0);
        }
        if (guidBits != null) {
            setGuid(row, null);
        }
        if (notes != null) {
            notes[row] = null;
        }
        if (groups != null) {
            groups[row] = null;
        }
        if (owners != null) {
            owners[row] = soleOwner;
        }
    }

    /** The guid that the row was given, as opposed to one minted from its handle. */
    @Nullable
    Guid givenGuid(int row) {
        if (guidBits == null || !Bits.get(hasGuid, row)) {
            return null;
        }
        return new Guid(guidBits[2 * row], guidBits[2 * row + 1], guidTexts == null ? null : guidTexts[row]);
    }

    boolean hasGuid(int row, Guid guid) {
        return guidBits != null
                && guidBits[2 * row] == guid.high()
                && guidBits[2 * row + 1] == guid.low()
                && Bits.get(hasGuid, row)
                && Objects.equals(guidTexts == null ? null : guidTexts[row], guid.text());
    }

    void setGuid(int row, @Nullable Guid guid) {
        Bits.put(hasGuid, row, guid != null);
        if (guid != null) {
            if (guidBits == null) {
                guidBits = new long[2 * ROWS];
            }
            guidBits[2 * row] = guid.high();
            guidBits[2 * row + 1] = guid.low();
            if (guidTexts == null && guid.text() != null) {
                guidTexts = new String[ROWS];
            }
        }
        if (guidTexts != null) {
            guidTexts[row] = guid == null ? null : guid.text();
        }
    }

    @Override
    public int[] generations() {
        return generations;
    }

    @Override
    public long[] alive() {
        return alive;
    }

    @Override
    public boolean isActive(int row) {
        return !Bits.get(switchedOff, row);
    }

    @Override
    public long parentId(int row) {
        return links == null ? 0 : home.entityAt(links[row * Family.LINKS + Family.PARENT]);
    }

    @Override
    public String guid(int row) {
        return home.guids.of(entity(row)).toString();
    }

    @Override
    public String sourceScene(int row) {
        return owner(row) == home.primary() ? "" : owner(row).guid;
    }
}
