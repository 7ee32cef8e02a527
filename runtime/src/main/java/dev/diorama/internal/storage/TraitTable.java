package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Revision;
import dev.diorama.spi.TraitType;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds and removes traits, keeping the rules that they declare: requirements, singletons and hooks. */
public final class TraitTable extends TraitStores {
    /** The indexes of the traits that have asset references. Not to be changed. */
    public final int[] withAssets;

    public final Requirements requirements;

    private final Revision revision;
    private final List<TraitType<?>> types;
    final long[] singletons;

    TraitTable(Storage storage) {
        super(storage);
        revision = storage.revision;
        types = storage.registry.types();
        withAssets = IntStream.range(0, types.size())
                .filter(trait -> types.get(trait).hasAssets())
                .toArray();
        requirements = new Requirements(storage.registry);

        singletons = new long[types.size()];
        for (TraitStore store : stores) {

            store.standsAlone = requirements.of(store.index).length == 0 && !isSingleton(store.index);
            store.ruled |= !store.standsAlone;
            for (int other : requirements.of(store.index)) {
                stores[other].ruled = true;
                stores[other].isRequired = true;
            }
        }
    }

    boolean isRuled(int trait) {
        return stores[trait].ruled;
    }

    public void noteHook(int trait) {
        stores[trait].ruled = true;
        storage.spawner.kinds.refreshRules();
    }

    /** Sets a rule of the runtime's own for when a game removes a trait. Unlike a hook, it costs destruction nothing. */
    public void afterRemoval(int trait, LongConsumer rule) {
        noteHook(trait);
        stores[trait].afterRemoval = rule;
    }

    public boolean isSingleton(int trait) {
        return types.get(trait).category() == TraitType.Category.RESOURCE;
    }

    public boolean has(long entity, int trait) {
        Page page = storage.pageOrNull(entity);
        Columns<?> columns = page == null ? null : page.columns[trait];
        return columns != null && columns.has(Page.row(entity), entity);
    }

    /** Adds the trait, or replaces the one that is there. */
    @SuppressWarnings("unchecked") // The index was looked up from the value's class.
    public <T> void set(long entity, TraitStore store, T value) {
        int row = Page.row(entity);
        Columns<T> columns = (Columns<T>) columnsFor(entity, store);
        if (store.ruled) {
            setByRules((Page) columns.entities(), entity, store, columns, value);
        } else if (columns.has(row)) {
            columns.set(row, value);
            columns.markWritten(row);
        } else {
            revision.beginChange();
            columns.set(row, value);
            columns.markAdded(row);
        }
    }

    /** The columns of a trait that the entity lacks and that no rule or hook attends, or else null. */
    public @Nullable Columns<?> columnsIfAbsent(long entity, TraitStore store) {
        Columns<?> columns = columnsFor(entity, store);
        if (store.ruled || columns.has(Page.row(entity))) {
            return null;
        }
        revision.beginChange();
        return columns;
    }

    private Columns<?> columnsFor(long entity, TraitStore store) {
        Columns<?> columns = store.near(entity);
        return columns != null && columns.isOf(Page.row(entity), entity)
                ? columns
                : storage.page(entity).columnsFor(store.index);
    }

    private <T> void setByRules(Page page, long entity, TraitStore store, Columns<T> columns, T value) {
        int row = Page.row(entity);
        if (storage.isDying(page, row)) {
            return;
        }
        if (columns.has(row)) {
            replace(page, entity, store.index, columns, value);
        } else {
            revision.beginChange();
            columns.set(row, value);
            admit(entity, store, columns);
        }
    }

    private <T> void replace(Page page, long entity, int trait, Columns<T> columns, T value) {
        boolean hooked = storage.hooks.watchReplacement(page, entity, trait);
        if (hooked) {
            revision.beginChange();
        }
        Object old = hooked ? storage.hooks.valueToRelease(page, trait, columns, Page.row(entity)) : null;
        columns.set(Page.row(entity), value);
        columns.markWritten(Page.row(entity));
        if (!hooked) {
            return;
        }
        int held = storage.hooks.hold();
        try {
            storage.hooks.added(entity, trait, HookCause.REPLACED);
            storage.hooks.removed(entity, trait, old, HookCause.REPLACED);
        } finally {
            storage.hooks.release(held);
        }
    }

    /** Adds the trait at its defaults, unless it is there. */
    public void addDefault(long entity, int trait) {
        Page page = storage.page(entity);
        int row = Page.row(entity);
        if (!page.has(trait, row) && !storage.isDying(page, row)) {
            revision.beginChange();
            page.columnsFor(trait).reset(row);
            page.columnsFor(trait).noteReferences(row);
            admit(entity, trait, page.columnsFor(trait));
        }
    }

    /** Gives the entity a trait whose row has just been filled. */
    public void admit(long entity, int trait, Columns<?> columns) {
        admit(entity, stores[trait], columns);
    }

    private void admit(long entity, TraitStore store, Columns<?> columns) {
        if (!store.standsAlone || !storage.hooks.addAlone(entity, store.index, columns)) {
            admitWithRequired(entity, store.index);
        }
    }

    private void admitWithRequired(long entity, int trait) {
        Page page = storage.page(entity);
        int held = storage.hooks.hold();
        try {
            admitCopy(entity, trait, page.columnsFor(trait));
            for (int other : requirements.of(trait)) {
                if (!page.holds(other, Page.row(entity))) {
                    addDefault(entity, other);
                }
            }
        } finally {
            storage.hooks.release(held);
        }
    }

    /** As {@link #admit}, for one of a set of traits that are known to meet each other's requirements. */
    public void admitCopy(long entity, int trait, Columns<?> columns) {
        if (stores[trait].ruled && isSingleton(trait) && singleton(trait) != 0) {
            storage.problems.report(secondSingleton(trait, Place.NOWHERE));
        }
        columns.markAdded(Page.row(entity));
        if (stores[trait].ruled) {
            storage.hooks.added(entity, trait, HookCause.ADDED);
        }
    }

    public Problem secondSingleton(int trait, Place place) {
        return Problem.warning(
                "duplicate-singleton",
                place,
                "A second entity has the singleton trait " + types.get(trait) + ". The first stays the one that"
                        + " the game sees; remove the other.");
    }

    /** Whether the entity had the trait. One that is stripped goes too. */
    public boolean remove(long entity, TraitStore store) {
        Columns<?> columns = store.near(entity);
        int row = Page.row(entity);
        if (columns == null || !columns.has(row, entity)) {
            Page page = storage.page(entity);
            if (page.isStripped(store.index, row)) {
                page.setStripped(store.index, row, false);
            }
            return false;
        }
        revision.beginChange();
        if (store.ruled || store.mayBeStripped) {
            removeByRules((Page) columns.entities(), entity, store, columns);
        } else {
            clear(columns, row);
        }
        return true;
    }

    /** Removes a trait, after those of the entity's that require it. */
    public void removeWithDependents(long entity, int trait) {
        List<Integer> going = new ArrayList<>(List.of(trait));
        for (int at = 0; at < going.size(); at++) {
            for (int other : requirements.dependents(going.get(at))) {
                if (has(entity, other) && !going.contains(other)) {
                    going.add(other);
                }
            }
        }
        evictAll(entity, going, HookCause.REMOVED);
    }

    /** The same by index. */
    public boolean remove(long entity, int trait) {
        return remove(entity, stores[trait]);
    }

    private void removeByRules(Page page, long entity, TraitStore store, Columns<?> columns) {
        if (store.ruled && storage.isDying(page, Page.row(entity))) {
            return;
        }
        if (store.isRequired) {
            requirements.requireUnneeded(page, store.index, Page.row(entity));
        }
        storage.hooks.runner.beginChange();
        try {
            evict(page, entity, store.index, columns, HookCause.REMOVED);
            if (store.afterRemoval != null) {
                store.afterRemoval.accept(entity);
            }
        } finally {
            storage.hooks.runner.endChange();
        }
    }

    /** Removes a trait that the entity has, whatever requires it. */
    public void evict(long entity, int trait, HookCause cause) {
        Page page = storage.page(entity);
        revision.count++;
        storage.hooks.runner.asOneChange(() -> evict(page, entity, trait, page.columnsFor(trait), cause));
    }

    private void evict(Page page, long entity, int trait, Columns<?> columns, HookCause cause) {
        int row = Page.row(entity);
        Object old = storage.hooks.valueToRelease(page, trait, columns, row);
        page.setUnannounced(trait, row, false);
        page.setStripped(trait, row, false);
        clear(columns, row);
        storage.hooks.removed(entity, trait, old, cause);
    }

    /** Takes from an entity the traits that the state which it is being restored to lacks, stripped ones too. */
    public void evictAll(long entity, List<Integer> traits) {
        evictAll(entity, traits, HookCause.RESTORED);
    }

    private void evictAll(long entity, List<Integer> traits, HookCause cause) {
        if (traits.size() > 1) {
            storage.hooks.sortForRemoval(traits);
        }
        for (int trait : traits) {
            if (has(entity, trait)) {
                evict(entity, trait, cause);
            } else if (storage.isAlive(entity)) {
                remove(entity, trait);
            }
        }
    }

    private void clear(Columns<?> columns, int row) {
        columns.markRemoved(row);

        if (columns.keepsValues) {
            ((Page) columns.entities()).forgetKept(row, columns.type().name());
        }
        if (columns.holdsObjects) {
            columns.reset(row);
        }
        if (!columns.anyNear(row)) {
            columns.mayBeEmpty = true;
            storage.reclaimer.suspect((Page) columns.entities());
        }
    }

    /** The entity that has a singleton trait, or 0. The first to be found stays the answer while it has the trait. */
    public long singleton(int trait) {
        if (!has(singletons[trait], trait)) {
            LongList holders = holders(trait);
            long first = 0;
            for (int at = 0; at < holders.size(); at++) {
                if (first == 0 || storage.order(holders.get(at)) < storage.order(first)) {
                    first = holders.get(at);
                }
            }
            singletons[trait] = first;
        }
        return singletons[trait];
    }

    /** Of two scenes that bring the same singleton, the one that joined first keeps it. */
    void inheritSingletons(TraitTable staged) {
        for (int trait = 0; trait < singletons.length; trait++) {
            if (isSingleton(trait) && singleton(trait) == 0) {
                singletons[trait] = staged.singleton(trait);
            }
        }
    }

    /** Every entity that has the trait, active or not. */
    public LongList holders(int trait) {
        LongList found = new LongList();
        for (Page page : pagesWith(trait)) {
            for (int word = 0; word < Page.WORDS; word++) {
                for (long rows = page.present(trait, word); rows != 0; rows &= rows - 1) {
                    found.add(page.entity(Bits.lowest(word, rows)));
                }
            }
        }
        return found;
    }

    /** Copies saved fields between columns of one trait whose type the caller does not know. */
    @SuppressWarnings("unchecked")
    public static <T> void copySaved(Columns<T> to, int row, Columns<?> from, int fromRow) {
        to.copySaved(row, (Columns<T>) from, fromRow);
    }

    /** Compares saved fields between columns of one trait whose type the caller does not know. */
    @SuppressWarnings("unchecked")
    public static <T> boolean sameSaved(Columns<T> columns, int row, Columns<?> other, int otherRow) {
        return columns.sameSaved(row, (Columns<T>) other, otherRow);
    }
}
