package dev.diorama.internal.storage.relations;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers who refers to an entity. A trait is indexed only once it is asked about or has a field that {@link Reactions}
 * attends, and its rows only when an answer is next needed.
 */
public final class Relations {
    private static final long[] NOBODY = {};

    private final Storage storage;
    private final @Nullable ReferrerIndex[] byTrait;
    private final List<ReferrerIndex> indexes = new ArrayList<>();

    /** The numbers of the pages that have rows to index. */
    private final LongList touched = new LongList();

    public Relations(Storage storage) {
        this.storage = storage;
        this.byTrait = new ReferrerIndex[storage.registry.types().size()];
    }

    ReferrerIndex indexOf(int trait) {
        ReferrerIndex index = byTrait[trait];
        if (index == null) {
            index = new ReferrerIndex(storage, trait);
            byTrait[trait] = index;
            indexes.add(index);
            index.rebuild();
        }
        return index;
    }

    public boolean isIndexed(int trait) {
        return byTrait[trait] != null;
    }

    /** One thread at a time writes a page, though a parallel loop writes several. */
    public void touch(Page page, int row) {
        Bits.set(unindexedIn(page), row);
    }

    private long[] unindexedIn(Page page) {
        if (page.unindexed == null) {
            page.unindexed = Bits.create();
        }
        if (!page.awaitsIndexing) {
            page.awaitsIndexing = true;
            note(page.index);
        }
        return page.unindexed;
    }

    private synchronized void note(int page) {
        touched.add(page);
        if (touched.size() > 2 * storage.pages.length) {
            // Pages have come and gone with no question asked.
            long[] distinct = Arrays.stream(touched.toArray()).distinct().toArray();
            touched.truncate(0);
            Arrays.stream(distinct).forEach(touched::add);
        }
    }

    /** Takes in a page that has joined the world, or come back to it. */
    public void arrived(Page page) {
        page.awaitsIndexing = false;
        for (int at = 0; at < indexes.size(); at++) {
            Columns<?> columns = page.columns[indexes.get(at).trait];
            if (columns != null) {
                columns.isIndexed = true;
                System.arraycopy(page.alive, 0, unindexedIn(page), 0, Page.WORDS);
            }
        }
    }

    public boolean isInUse() {
        return !indexes.isEmpty();
    }

    void catchUp() {
        while (!touched.isEmpty()) {
            Page page = storage.pageOrNull(touched.removeLast() << Page.SHIFT);
            if (page != null && page.awaitsIndexing) {
                long[] rows = unindexedIn(page);
                for (int at = 0; at < indexes.size(); at++) {
                    if (indexes.get(at).isOvergrown()) {
                        indexes.get(at).rebuild();
                    }
                    indexes.get(at).add(page, rows);
                }
                Arrays.fill(rows, 0);
                page.awaitsIndexing = false;
            }
        }
    }

    /** The entities whose trait refers to one. */
    public long[] referrers(long target, int trait) {
        ReferrerIndex index = indexOf(trait);
        catchUp();
        if (!storage.isAlive(target) || !index.mayHaveAny(target)) {
            return NOBODY;
        }
        LongList found = new LongList();
        for (int link = index.first(target); link != 0; link = index.next(link)) {
            if (storage.traits.has(index.holder(link), trait)) {
                found.add(index.holder(link));
            }
        }
        // The index's own order depends on when it was asked.
        found.sort();
        return found.toArray();
    }
}
