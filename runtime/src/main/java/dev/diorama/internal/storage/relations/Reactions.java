package dev.diorama.internal.storage.relations;

import dev.diorama.annotations.OnDestroy;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.TraitType;
import java.util.List;
import java.util.stream.IntStream;

/** Carries out what references say should follow their targets' destruction. */
public final class Reactions {
    private final Storage storage;
    private ReferrerIndex[] reacting = {};

    /** Triples of holder, trait and destroyed target. A queue, so that a chain of any length stays off the stack. */
    private final LongList consequences = new LongList();

    private final LongList affected = new LongList();
    private final Strongest strongest = new Strongest();
    private final Clearer clearer = new Clearer();
    private boolean isReacting;

    public Reactions(Storage storage) {
        this.storage = storage;
    }

    /** Only for a world that a game plays in: what a loader leaves out has not been destroyed. */
    public void start() {
        List<TraitType<?>> types = storage.registry.types();
        reacting = IntStream.range(0, types.size())
                .filter(trait -> types.get(trait).reactsToDestruction())
                .mapToObj(storage.relations::indexOf)
                .toArray(ReferrerIndex[]::new);
    }

    /** Whether a field may not hold a handle, since it is to be cleared and its target is gone. */
    public boolean clears(long stored, ReferenceField field) {
        return stored > 0 && field.onDestroy() == OnDestroy.CLEAR && !storage.isAlive(stored);
    }

    /** Whether destroying an entity may have consequences. */
    public boolean mayBeHeld(long target) {
        if (reacting.length == 0) {
            return false;
        }
        storage.relations.catchUp();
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
                        affected.add(index.holder(link));
                    }
                }
                // The index's own order depends on when it was asked, and hooks must run alike in a replay.
                affected.sort();
                for (int at = 0; at < affected.size(); at++) {
                    consequences.add(affected.get(at));
                    consequences.add(index.trait);
                    consequences.add(target);
                }
                affected.truncate(0);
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
            boolean goes = clears(stored, field);
            anyCleared |= goes;
            anyLeft |= !goes;
            return goes ? DROP : stored;
        }
    }
}
