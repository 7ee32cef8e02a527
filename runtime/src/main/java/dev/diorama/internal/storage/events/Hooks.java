package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a game's hooks run for a change. Add hooks queue up while they are held, so that they see finished
 * entities. A value whose add hooks never got to run is not shown to remove hooks either, which keeps the two in pairs.
 */
public final class Hooks {
    /** Sees an entity and, by kind of hook, the old value, the new activity or nothing. */
    @FunctionalInterface
    public interface Hook {
        void run(long entity, Object detail);
    }

    /** Tells why an entity gained a trait; null if it was merely added. */
    @FunctionalInterface
    public interface Causes {
        @Nullable
        HookCause of(long entity, int trait);
    }

    static final Object NO_DETAIL = new Object();

    public final HookRunner runner;

    public final HookList adds;
    final HookList removes;
    public final HookList activations;

    private final Storage storage;
    private final AddQueue queue;
    private int holds;
    private @Nullable BooleanSupplier destructionIsHeard;
    private HookList.Entry destruction = new HookList.Entry(0, (entity, detail) -> {});

    public Hooks(Storage storage) {
        int traitCount = storage.registry.types().size();
        this.storage = storage;
        this.runner = new HookRunner(storage);
        this.adds = new HookList(storage.traits.requirements, traitCount, true);
        this.removes = new HookList(storage.traits.requirements, traitCount, false);
        this.activations = new HookList(storage.traits.requirements, traitCount, true);
        this.queue = new AddQueue(storage, adds, runner);
    }

    /** Registers a hook, and gives what unregisters it. So do the next two. */
    public Runnable onAdd(int trait, Hook hook) {
        return register(adds, trait, hook);
    }

    public Runnable onRemove(int trait, Hook hook) {
        return register(removes, trait, hook);
    }

    public Runnable onActivation(int trait, Hook hook) {
        return register(activations, trait, hook);
    }

    private Runnable register(HookList list, int trait, Hook hook) {
        storage.traits.noteHook(trait);
        return list.add(trait, hook);
    }

    /** The listener reports its own failures. */
    public void onDestruction(BooleanSupplier isHeard, LongConsumer listener) {
        destructionIsHeard = isHeard;
        destruction = new HookList.Entry(0, (entity, detail) -> listener.accept(entity));
    }

    /** Whether any of the game's code runs when an entity goes. */
    public boolean watchDestruction() {
        return removes.any() || isDestructionHeard();
    }

    private boolean isDestructionHeard() {
        return destructionIsHeard != null && destructionIsHeard.getAsBoolean();
    }

    public boolean hearsAdding(int trait) {
        return adds.any(trait) || activations.any(trait);
    }

    public boolean hasRemoveHook(int trait) {
        return removes.any(trait);
    }

    /** Makes add hooks wait, and gives what {@link #release} needs. */
    public int hold() {
        runner.beginChange();
        holds++;
        return queue.size();
    }

    /** Whether any add hook has come to wait since a hold began. */
    public boolean anyQueued(int held) {
        return queue.size() > held;
    }

    /** Says why entities gained traits since a hold began. */
    public void explain(int held, Causes causes) {
        queue.explain(held, causes);
    }

    /** Ends a hold. The outermost runs the add hooks that waited. */
    public void release(int held) {
        try {
            if (--holds == 0 && anyQueued(held)) {
                queue.announce(held);
            }
        } finally {
            runner.endChange();
        }
    }

    /**
     * Whether setting a trait that is there runs hooks. It does not while the value is still being made: before its add
     * hooks, or inside them.
     */
    public boolean watchReplacement(Page page, long entity, int trait) {
        return adds.any(trait)
                ? !page.isUnannounced(trait, Page.row(entity)) && !queue.isRunning(entity, trait)
                : removes.any(trait);
    }

    /** Queues the add hooks of a trait, and keeps activation hooks off it until then. The caller holds. */
    public void added(long entity, int trait, HookCause cause) {
        if (hearsAdding(trait)) {
            queue.add(entity, trait, cause);
        }
    }

    /**
     * Marks a trait that comes alone as added and runs its hook, if that has nothing to wait for or to go before. If it
     * has, this does nothing and gives false.
     */
    public boolean addAlone(long entity, int trait, Columns<?> columns) {
        HookList.Entry[] entries = adds.of(trait);
        if (holds > 0 || entries.length > 1 || runner.isTooDeep()) {
            return false;
        }
        columns.markAdded(Page.row(entity));
        if (entries.length == 1) {
            runner.beginChange();
            try {
                queue.runHook(entries[0], entity, HookCause.ADDED);
            } finally {
                runner.endChange();
            }
        }
        return true;
    }

    /** Queues the add hooks of a page that has just joined. The caller holds, and explains. */
    public void arrived(Page page) {
        for (int trait = 0; trait < page.columns.length; trait++) {
            if (page.columns[trait] != null && adds.any(trait)) {
                for (int word = 0; word < Page.WORDS; word++) {
                    for (long rows = page.present(trait, word); rows != 0; rows &= rows - 1) {
                        queue.add(page.entity(Bits.lowest(word, rows)), trait, HookCause.ADDED);
                    }
                }
            }
        }
    }

    /** The value that remove hooks are owed for a trait that is there, or null if they are owed none. */
    public @Nullable Object valueToRelease(Page page, int trait, Columns<?> columns, int row) {
        return removes.any(trait) && !(page.isUnannounced(trait, row) && adds.any(trait)) ? columns.get(row) : null;
    }

    /** The caller has begun a change. */
    public void removed(long entity, int trait, @Nullable Object old, HookCause cause) {
        if (old != null && runner.isTooDeep()) {
            runner.postpone(() -> removed(entity, trait, old, cause));
        } else if (old != null) {
            for (HookList.Entry entry : removes.of(trait)) {
                runner.run(entry, entity, old, cause);
            }
        }
    }

    /** Sorts traits that one entity is about to lose into the order of their remove hooks. */
    public void sortForRemoval(List<Integer> traits) {
        List<Integer> hooked = new ArrayList<>();
        for (HookList.Step step : removes.steps()) {
            hooked.add(step.entry().trait);
        }
        // Traits with no hook go last, so that every hook can still read them.
        traits.sort(Comparator.comparingInt(trait -> hooked.contains(trait) ? hooked.indexOf(trait) : hooked.size()));
    }

    /** Runs for an entity that is marked as dying and still has all its traits. */
    void beforeDestroy(long entity, HookCause cause) {
        Page page = storage.page(entity);
        for (HookList.Step step : removes.steps()) {
            if (page.has(step.entry().trait, Page.row(entity))) {
                release(step.entry(), page, Page.row(entity), cause);
            }
        }
        if (isDestructionHeard()) {
            runner.run(destruction, entity, NO_DETAIL, cause);
        }
    }

    /** Does the same for the dying rows of some pages, at a cost that grows with the hooks to run and not the rows. */
    public void beforeDrop(List<Page> pages) {
        for (HookList.Step step : removes.steps()) {
            int trait = step.entry().trait;
            for (Page page : pages) {
                for (int word = 0; page.columns[trait] != null && word < Page.WORDS; word++) {
                    for (long rows = page.present(trait, word) & leaving(page)[word]; rows != 0; rows &= rows - 1) {
                        release(step.entry(), page, Bits.lowest(word, rows), HookCause.UNLOADED);
                    }
                }
            }
        }
        for (Page page : isDestructionHeard() ? pages : List.<Page>of()) {
            for (int row = Bits.next(leaving(page), 0); row >= 0; row = Bits.next(leaving(page), row + 1)) {
                runner.run(destruction, page.entity(row), NO_DETAIL, HookCause.UNLOADED);
            }
        }
    }

    private long[] leaving(Page page) {
        return storage.isDoomed(page.index) ? page.alive : page.dying;
    }

    private void release(HookList.Entry entry, Page page, int row, HookCause cause) {
        Object old = valueToRelease(page, entry.trait, page.columnsFor(entry.trait), row);
        if (old != null) {
            runner.run(entry, page.entity(row), old, cause);
        }
    }

    /** The caller has begun a change. */
    public void activityChanged(long entity, boolean active) {
        if (runner.isTooDeep()) {
            runner.postpone(() -> activityChanged(entity, active));
            return;
        }
        for (HookList.Step step : activations.steps()) {
            int trait = step.entry().trait;
            // An earlier hook may have switched the entity back, and told of that itself.
            if (storage.traits.has(entity, trait)
                    && storage.parentLinks.isActiveInHierarchy(entity) == active
                    && !storage.page(entity).isUnannounced(trait, Page.row(entity))) {
                runner.run(step.entry(), entity, active, null);
            }
        }
    }
}
