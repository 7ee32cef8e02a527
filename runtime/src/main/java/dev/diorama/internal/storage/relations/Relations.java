package dev.diorama.internal.storage.relations;

import dev.diorama.annotations.OnDestroy;
import dev.diorama.internal.storage.Bits;
import dev.diorama.internal.storage.LongList;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers who refers to an entity, and carries out what references say should follow their targets' destruction. A trait
 * is indexed only once it is asked about or has such a field, and its rows only when an answer is next needed.
 */
public final class Relations {
    private static final long[] NOBODY = {};

    private final Storage storage;
    private final @Nullable ReferrerIndex[] byTrait;
    private final List<ReferrerIndex> indexes = new ArrayList<>();
    private ReferrerIndex[] reacting = {};

    /** The numbers of the pages that have rows to index. */
    private final LongList touched = new LongList();

    /** Triples of holder, trait and destroyed target. A queue, so that a chain of any length stays off the stack. */
    private final LongList consequences = new LongList();

    private final Strongest strongest = new Strongest();
    private final Clearer clearer = new Clearer();
    private boolean isReacting;

    public Relations(Storage storage) {
        this.storage = storage;
        this.byTrait = new ReferrerIndex[storage.registry.types().size()];
    }

    /** Only for a world that a game plays in: what a loader leaves out has not been destroyed. */
    public void start() {
        reacting = IntStream.range(0, byTrait.length)
                .filter(trait -> storage.registry.types().get(trait).reactsToDestruction())
                .mapToObj(this::indexOf)
                .toArray(ReferrerIndex[]::new);
    }

    private ReferrerIndex indexOf(int trait) {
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

    private void catchUp() {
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
        long[] sorted = found.toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    /** Whether destroying an entity may have consequences. */
    public boolean mayBeHeld(long target) {
        if (reacting.length == 0) {
            return false;
        }
        catchUp();
        for (ReferrerIndex index : reacting) {
            if (index.mayHaveAny(target)) {
                return true;
            }
        }
        return false;
    }

    /** Notes who holds an entity that is about to go, for {@link #react}. */
    public void destroying(long target) {
        if (mayBeHeld(target)) {
            for (ReferrerIndex index : reacting) {
                for (int link = index.first(target); link != 0; link = index.next(link)) {
                    if (index.reaction(link) != OnDestroy.KEEP) {
                        index.toClear.add(index.holder(link));
                    }
                    if (index.reaction(link).compareTo(OnDestroy.CLEAR) > 0) {
                        consequences.add(index.holder(link));
                        consequences.add(index.trait);
                        consequences.add(target);
                    }
                }
            }
        }
    }

    /** Carries out what has been noted, and what that leads to. The caller has begun a change. */
    public void react() {
        if (isReacting) {
            return;
        }
        isReacting = true;
        try {
            for (int at = 0; at < consequences.size(); at += 3) {
                react(consequences.get(at), (int) consequences.get(at + 1), consequences.get(at + 2));
            }
            // Last, so that a collection is rebuilt once however many of its members went.
            for (ReferrerIndex index : reacting) {
                clear(index);
            }
        } finally {
            consequences.truncate(0);
            isReacting = false;
        }
    }

    private boolean holds(long holder, int trait) {
        return storage.isAlive(holder)
                && !storage.isDying(holder)
                && storage.page(holder).holds(trait, Page.row(holder));
    }

    private void react(long holder, int trait, long target) {
        if (!holds(holder, trait)) {
            return;
        }
        // A hook may have given the holder another target since it was noted.
        strongest.target = target;
        strongest.found = OnDestroy.KEEP;
        storage.page(holder).columnsFor(trait).remap(Page.row(holder), strongest);
        if (strongest.found == OnDestroy.DESTROY) {
            storage.destroy(holder);
        } else if (strongest.found == OnDestroy.REMOVE_TRAIT) {
            storage.traits.removeWithDependents(holder, trait);
        }
    }

    private void clear(ReferrerIndex index) {
        LongList holders = index.toClear;
        holders.sort();
        for (int at = 0; at < holders.size(); at++) {
            long holder = holders.get(at);
            if ((at == 0 || holder != holders.get(at - 1)) && holds(holder, index.trait)) {
                clearDead(holder, index.trait);
            }
        }
        holders.truncate(0);
    }

    private void clearDead(long holder, int trait) {
        Columns<?> columns = storage.page(holder).columnsFor(trait);
        clearer.anyCleared = false;
        clearer.anyLeft = false;
        columns.remap(Page.row(holder), clearer);
        if (clearer.anyCleared) {
            columns.markWritten(Page.row(holder));
        }
        // A map's entry takes its other references along.
        if (clearer.anyCleared && clearer.anyLeft) {
            columns.noteReferences(Page.row(holder));
        }
    }

    /** Clears the references of an entity that was loaded without some of their targets. */
    public void clearDead(long holder) {
        storage.references.remap(holder, clearer);
    }

    /** Finds the strongest thing that a row's references to a target ask for. */
    private static final class Strongest implements ReferenceMapper {
        long target;
        OnDestroy found = OnDestroy.KEEP;

        @Override
        public long map(long stored, ReferenceField field) {
            if (stored == target && field.onDestroy().compareTo(found) > 0) {
                found = field.onDestroy();
            }
            return stored;
        }
    }

    private final class Clearer implements ReferenceMapper {
        boolean anyCleared;
        boolean anyLeft;

        @Override
        public long map(long stored, ReferenceField field) {
            boolean goes = stored > 0 && field.onDestroy() == OnDestroy.CLEAR && !storage.isAlive(stored);
            anyCleared |= goes;
            anyLeft |= !goes;
            return goes ? DROP : stored;
        }
    }
}
