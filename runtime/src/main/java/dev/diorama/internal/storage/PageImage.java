package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Group;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.events.MarksImage;
import dev.diorama.internal.storage.identity.RowGuids;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A copy of one page, which can be put back. Taking it again reuses its arrays. */
public final class PageImage {
    public final Page page;
    public final long[] alive = Bits.create();
    public final long[] inactive = Bits.create();
    public int[] links = {};
    public @Nullable RowGuids guids;

    private final long[] held = Bits.create();
    private final long[] switchedOff = Bits.create();
    private final long[] waiting = Bits.create();
    private final RowOwners owners;
    private final MarksImage marks = new MarksImage();

    /** By trait index. One that the page has since shelved stays, for its room. */
    private final @Nullable Columns<?>[] columns;

    private final BitSet traits = new BitSet();
    private int capacity;
    private int[] generations = {};
    private long[] order = {};
    private @Nullable Notes @Nullable [] notes;
    private @Nullable Group @Nullable [] groups;
    private @Nullable TraitBits stripped;
    private long @Nullable [] unswept;
    private @Nullable BitSet referenced;
    private Lane lane;
    private int aliveCount;
    private int firstFreeWord;
    private long ready;
    private int readyWord;
    private boolean anyWaiting;

    public PageImage(Page page) {
        this.page = page;
        this.lane = page.lane;
        this.owners = new RowOwners(page.owner(0));
        this.columns = new Columns<?>[page.columns.length];
    }

    private static void copyBits(long[] from, long[] to) {
        System.arraycopy(from, 0, to, 0, Page.WORDS);
    }

    /** Gives a copy, in the room of {@code spare} if that fits. */
    static int[] copy(int[] from, int[] spare) {
        int[] copy = spare.length == from.length ? spare : new int[from.length];
        System.arraycopy(from, 0, copy, 0, from.length);
        return copy;
    }

    /** Copies into an array that may since have grown. */
    static void putBack(int[] from, int[] to) {
        System.arraycopy(from, 0, to, 0, from.length);
        Arrays.fill(to, from.length, to.length, 0);
    }

    private static <T> @Nullable T @Nullable [] copy(
            @Nullable T @Nullable [] from, @Nullable T @Nullable [] spare, int rows) {
        if (from == null || spare == null || spare.length != rows) {
            return from == null ? null : Arrays.copyOf(from, rows);
        }
        System.arraycopy(from, 0, spare, 0, from.length);
        Arrays.fill(spare, from.length, rows, null);
        return spare;
    }

    public void take() {
        if (capacity != page.capacity) {
            capacity = page.capacity;
            order = new long[capacity];
            guids = null;
            Arrays.fill(columns, null);
        }
        copyBits(page.alive, alive);
        copyBits(page.inactive, inactive);
        copyBits(page.held, held);
        copyBits(page.switchedOff, switchedOff);
        copyBits(page.waiting, waiting);
        generations = copy(page.generations, generations);
        System.arraycopy(page.order, 0, order, 0, capacity);
        links = page.links != null ? copy(page.links, links) : links.length == 0 ? links : new int[0];
        guids = copy(page.guids, guids, capacity);
        notes = copy(page.notes, notes, capacity);
        groups = copy(page.groups, groups, capacity);
        stripped = TraitBits.copy(page.stripped, stripped);
        unswept = page.unswept == null ? null : page.unswept.clone();
        referenced = page.referenced;
        owners.copyFrom(page.owners);
        marks.take(page);
        lane = page.lane;
        aliveCount = page.aliveCount;
        firstFreeWord = page.firstFreeWord;
        ready = page.ready;
        readyWord = page.readyWord;
        anyWaiting = page.anyWaiting;
        for (int trait = 0; trait < columns.length; trait++) {
            Columns<?> live = page.columns[trait];
            traits.set(trait, live != null);
            if (live != null) {
                Columns<?> copy =
                        columns[trait] != null ? columns[trait] : live.type().newColumns(capacity, page);
                columns[trait] = copy;
                copy(live, copy);
            }
        }
    }

    private static @Nullable RowGuids copy(@Nullable RowGuids from, @Nullable RowGuids spare, int rows) {
        if (from == null) {
            return null;
        }
        RowGuids copy = spare == null ? new RowGuids(rows) : spare;
        copy.copyFrom(from);
        return copy;
    }

    private void copy(Columns<?> from, Columns<?> to) {
        to.copyRows(from, capacity, true);
        System.arraycopy(from.flags, 0, to.flags, 0, RowFlags.LENGTH);
        to.marked = from.marked;
        to.mayBeEmpty = from.mayBeEmpty;
        to.keepsValues |= from.keepsValues;
        to.hasStandIns |= from.hasStandIns;
    }

    /** Null if the page had no room for the trait. */
    public @Nullable Columns<?> columns(int trait) {
        return traits.get(trait) ? columns[trait] : null;
    }

    /** The rows of a word that were alive and had the trait. */
    public long present(int trait, int word) {
        Columns<?> copy = columns(trait);
        return copy == null ? 0 : copy.flags[RowFlags.ofWord(word)] & alive[word];
    }

    public boolean has(long entity) {
        return Bits.get(alive, Page.row(entity)) && generations[Page.row(entity)] == (int) (entity >>> 32);
    }

    /** The slot of a row's parent, or 0. */
    public int parent(int row) {
        return links.length == 0 ? 0 : links[row * ParentLinks.LINKS + ParentLinks.PARENT];
    }

    /** Notes the rows whose entities are alive both here and in the page. */
    public void findSurvivors(long[] into) {
        boolean isSame = Arrays.equals(generations, page.generations);
        for (int word = 0; word < Page.WORDS; word++) {
            into[word] = alive[word] & page.alive[word];
            for (long rows = isSame ? 0 : into[word]; rows != 0; rows &= rows - 1) {
                int row = Bits.lowest(word, rows);
                into[word] &= generations[row] == page.generations[row] ? -1L : ~(rows & -rows);
            }
        }
    }

    /** Lets a page's other rows go of what they hold. */
    static void wipeAllBut(Page page, long[] survivors) {
        for (int word = 0; word < Page.WORDS; word++) {
            for (long rows = (page.alive[word] | page.held[word]) & ~survivors[word]; rows != 0; rows &= rows - 1) {
                page.wipe(Bits.lowest(word, rows));
            }
        }
    }

    /** Puts the page back as it was, but for the runtime-only objects of the traits that survive. */
    public void restore(long[] survivors) {
        wipeAllBut(page, survivors);
        for (int trait = 0; trait < columns.length; trait++) {
            restore(trait, survivors);
        }
        copyBits(alive, page.alive);
        copyBits(inactive, page.inactive);
        copyBits(held, page.held);
        copyBits(switchedOff, page.switchedOff);
        copyBits(waiting, page.waiting);
        putBack(generations, page.generations);
        System.arraycopy(order, 0, page.order, 0, capacity);
        if (page.links != null || links.length > 0) {
            page.links = page.links == null ? new int[page.capacity * ParentLinks.LINKS] : page.links;
            putBack(links, page.links);
        }
        page.guids = copy(guids, page.guids, page.capacity);
        page.notes = copy(notes, page.notes, page.capacity);
        page.groups = copy(groups, page.groups, page.capacity);
        page.stripped = TraitBits.copy(stripped, page.stripped);
        page.unswept = unswept == null ? null : unswept.clone();
        page.referenced = referenced;
        page.owners.copyFrom(owners);
        marks.restore(page);
        page.lane = lane;
        page.aliveCount = aliveCount;
        page.firstFreeWord = firstFreeWord;
        page.ready = ready;
        page.readyWord = readyWord;
        page.anyWaiting = anyWaiting;
        page.structure++;
        lane.storage.holdings.note(page);
        lane.storage.unbinder.doubt(page);
    }

    private void restore(int trait, long[] survivors) {
        Columns<?> copy = columns(trait);
        Columns<?> live = copy == null ? page.columns[trait] : page.columnsFor(trait);
        for (int word = 0; live != null && live.holdsObjects && word < Page.WORDS; word++) {
            long comingOrGoing = (page.present(trait, word) & survivors[word]) ^ present(trait, word);
            for (long rows = comingOrGoing; rows != 0; rows &= rows - 1) {
                live.reset(Bits.lowest(word, rows));
            }
        }
        if (live != null && copy != null) {
            copy(copy, live);
        } else if (live != null) {
            // Which columns a page has decides when the reclaimer runs, and so which pages the next entities get.
            page.inUse.shelve(live);
        }
    }
}
