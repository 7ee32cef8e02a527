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

    private final Reaction reaction = new Reaction();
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
        long[] found = index.find(target);
        int kept = 0;
        for (long holder : found) {
            if (storage.traits.has(holder, trait)) {
                found[kept++] = holder;
            }
        }
        return kept == found.length ? found : Arrays.copyOf(found, kept);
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
                for (long holder : index.mayHaveAny(target) ? index.find(target) : NOBODY) {
                    consequences.add(holder);
                    consequences.add(index.trait);
                    consequences.add(target);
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
        } finally {
            consequences.truncate(0);
            isReacting = false;
        }
    }

    private void react(long holder, int trait, long target) {
        if (!storage.isAlive(holder)
                || storage.isDying(holder)
                || !storage.page(holder).holds(trait, Page.row(holder))) {
            return;
        }
        Columns<?> columns = storage.page(holder).columnsFor(trait);
        reaction.target = target;
        reaction.strongest = OnDestroy.KEEP;
        reaction.clears = false;
        columns.remap(Page.row(holder), reaction);
        if (reaction.strongest == OnDestroy.DESTROY) {
            storage.destroy(holder);
        } else if (reaction.strongest == OnDestroy.REMOVE_TRAIT) {
            storage.traits.removeWithDependents(holder, trait);
        } else if (reaction.strongest == OnDestroy.CLEAR) {
            reaction.clears = true;
            columns.remap(Page.row(holder), reaction);
            columns.markWritten(Page.row(holder));
        }
    }

    /** Finds the strongest thing that a row's references to a target ask for, and in a second pass clears them. */
    private static final class Reaction implements ReferenceMapper {
        long target;
        OnDestroy strongest = OnDestroy.KEEP;
        boolean clears;

        @Override
        public long map(long stored, ReferenceField field) {
            if (stored != target) {
                return stored;
            }
            strongest = field.onDestroy().compareTo(strongest) > 0 ? field.onDestroy() : strongest;
            return clears && field.onDestroy() == OnDestroy.CLEAR ? DROP : stored;
        }
    }
}
