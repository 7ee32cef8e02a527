package dev.diorama.internal.storage.relations;

import dev.diorama.internal.storage.Bits;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For one trait: the entities that have referred to each slot. Nothing is taken out when a reference changes or its holder
 * goes. A lookup checks what it finds instead, and the index is made afresh when it has doubled.
 */
final class ReferrerIndex implements ReferenceMapper {
    final int trait;

    private final Storage storage;

    /** By page number and row: the first link of that slot's chain, or 0. */
    private int[] @Nullable [] heads = {};

    // By link. The first is not used.
    private long[] referrers = new long[16];
    private int[] next = new int[16];

    private int size = 1;
    private int rebuildAt;
    private long adding;
    private long sought;
    private boolean isFound;

    ReferrerIndex(Storage storage, int trait) {
        this.storage = storage;
        this.trait = trait;
    }

    boolean isOvergrown() {
        return size > rebuildAt;
    }

    void rebuild() {
        size = 1;
        for (int[] rows : heads) {
            if (rows != null) {
                Arrays.fill(rows, 0);
            }
        }
        for (Page page : storage.traits.pagesWith(trait)) {
            page.columnsFor(trait).isIndexed = true;
            add(page, page.alive);
        }
        // Rebuilding looks at every entity, which as many additions pay for.
        rebuildAt = 2 * size + storage.size() + 64;
    }

    /** Notes what some rows refer to now. */
    void add(Page page, long[] rows) {
        Columns<?> columns = page.columns[trait];
        for (int row = Bits.next(rows, 0); columns != null && row >= 0; row = Bits.next(rows, row + 1)) {
            if (Bits.get(page.alive, row) && page.holds(trait, row)) {
                adding = page.entity(row);
                columns.remap(row, this);
            }
        }
    }

    @Override
    public long map(long stored, ReferenceField field) {
        if (adding == 0) {
            isFound |= stored == sought;
        } else if (stored > 0 && storage.isAlive(stored)) {
            link(headsFor(stored), Page.row(stored));
        }
        return stored;
    }

    private int[] headsFor(long target) {
        int page = (int) target >>> Page.SHIFT;
        if (page >= heads.length) {
            heads = Arrays.copyOf(heads, 2 * page);
        }
        int capacity = storage.pageAt((int) target).capacity;
        if (heads[page] == null || heads[page].length < capacity) {
            heads[page] = Arrays.copyOf(heads[page] == null ? new int[0] : heads[page], capacity);
        }
        return heads[page];
    }

    private void link(int[] rows, int row) {
        if (rows[row] != 0 && referrers[rows[row]] == adding) {
            return;
        }
        if (size == next.length) {
            referrers = Arrays.copyOf(referrers, 2 * size);
            next = Arrays.copyOf(next, 2 * size);
        }
        referrers[size] = adding;
        next[size] = rows[row];
        rows[row] = size++;
    }

    boolean mayHaveAny(long target) {
        int page = (int) target >>> Page.SHIFT;
        int[] rows = page < heads.length ? heads[page] : null;
        return rows != null && Page.row(target) < rows.length && rows[Page.row(target)] != 0;
    }

    /** The entities that hold a reference to a living one, stripped or not: each once, in the order of their handles. */
    long[] find(long target) {
        int[] rows = headsFor(target);
        int first = rows[Page.row(target)];
        int count = 0;
        for (int link = first; link != 0; link = next[link]) {
            count++;
        }
        long[] found = new long[count];
        for (int link = first, at = 0; link != 0; link = next[link]) {
            found[at++] = referrers[link];
        }
        Arrays.sort(found);
        int kept = 0;
        long previous = 0;
        for (long referrer : found) {
            if (referrer != previous && refersTo(referrer, target)) {
                found[kept++] = referrer;
            }
            previous = referrer;
        }
        return shorten(rows, Page.row(target), kept == count ? found : Arrays.copyOf(found, kept));
    }

    /** Makes a chain hold just these, so that the next lookup does not meet the others again. */
    private long[] shorten(int[] rows, int row, long[] kept) {
        int last = 0;
        for (int link = rows[row], at = 0; at < kept.length; link = next[link]) {
            referrers[link] = kept[at++];
            last = link;
        }
        if (last == 0) {
            rows[row] = 0;
        } else {
            next[last] = 0;
        }
        return kept;
    }

    private boolean refersTo(long holder, long target) {
        if (!storage.isAlive(holder) || !storage.page(holder).holds(trait, Page.row(holder))) {
            return false;
        }
        adding = 0;
        sought = target;
        isFound = false;
        storage.page(holder).columnsFor(trait).remap(Page.row(holder), this);
        return isFound;
    }
}
