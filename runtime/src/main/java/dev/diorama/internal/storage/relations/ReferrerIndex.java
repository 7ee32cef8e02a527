package dev.diorama.internal.storage.relations;

import dev.diorama.annotations.OnDestroy;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import java.util.Arrays;

/**
 * For one trait: a chain of links for each slot that has been referred to. Nothing is taken out when a reference changes or
 * its holder goes. The holder's newer links outdate its older ones, which a lookup drops, and the index is made afresh when
 * it has doubled.
 */
final class ReferrerIndex implements ReferenceMapper {
    final int trait;
    /** The holders that have a reference to clear, perhaps more than once. */
    final LongList toClear = new LongList();

    private final Storage storage;

    /** By target: the first link of its chain, or 0. */
    private final SlotNumbers heads = new SlotNumbers();

    /** By holder: where its latest links begin. */
    private final SlotNumbers latest = new SlotNumbers();

    // By link. The first is not used.
    private long[] holders = new long[16];
    private long[] targets = new long[16];
    private OnDestroy[] reactions = new OnDestroy[16];
    private int[] next = new int[16];
    private int size = 1;

    private int rebuildAt;
    private long adding;
    private int addingFrom;

    ReferrerIndex(Storage storage, int trait) {
        this.storage = storage;
        this.trait = trait;
    }

    boolean isOvergrown() {
        return size > rebuildAt;
    }

    void rebuild() {
        size = 1;
        heads.clear();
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
                addingFrom = size;
                latest.set(adding, size, storage);
                columns.remap(row, this);
            }
        }
    }

    @Override
    public long map(long stored, ReferenceField field) {
        if (stored > 0 && storage.isAlive(stored)) {
            link(stored, field.onDestroy());
        }
        return stored;
    }

    private void link(long target, OnDestroy reaction) {
        int head = heads.get(target);
        if (head >= addingFrom) {
            reactions[head] = reaction.compareTo(reactions[head]) > 0 ? reaction : reactions[head];
            return;
        }
        if (size == next.length) {
            holders = Arrays.copyOf(holders, 2 * size);
            targets = Arrays.copyOf(targets, 2 * size);
            reactions = Arrays.copyOf(reactions, 2 * size);
            next = Arrays.copyOf(next, 2 * size);
        }
        holders[size] = adding;
        targets[size] = target;
        reactions[size] = reaction;
        next[size] = head;
        heads.set(target, size++, storage);
    }

    boolean mayHaveAny(long target) {
        return heads.get(target) != 0;
    }

    /** Drops a living target's outdated links, and gives the first of the rest, or 0. Each holder has one, stripped or not. */
    int first(long target) {
        int first = skipOutdated(heads.get(target), target);
        for (int link = first; link != 0; link = next[link]) {
            next[link] = skipOutdated(next[link], target);
        }
        if (mayHaveAny(target)) {
            heads.set(target, first, storage);
        }
        return first;
    }

    private int skipOutdated(int from, long target) {
        int link = from;
        while (link != 0 && (targets[link] != target || !isCurrent(link))) {
            link = next[link];
        }
        return link;
    }

    private boolean isCurrent(int link) {
        long holder = holders[link];
        return link >= latest.get(holder)
                && storage.isAlive(holder)
                && storage.page(holder).holds(trait, Page.row(holder));
    }

    int next(int link) {
        return next[link];
    }

    long holder(int link) {
        return holders[link];
    }

    /** The strongest that the holder's references to this target ask for. */
    OnDestroy reaction(int link) {
        return reactions[link];
    }
}
