package dev.diorama.world.storage;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game's hooks. Add hooks queue up while they are held, so that they see finished entities. A value whose add
 * hooks never got to run is not shown to remove hooks either, which keeps the two in pairs.
 */
public final class Hooks {
    /** Sees an entity and, by kind of hook, the old value, the new activity or nothing. */
    @FunctionalInterface
    public interface Hook {
        void run(long entity, Object detail);
    }

    /** What a hook is run for. */
    public enum Event {
        ADD,
        REMOVE,
        ACTIVATION
    }

    private final Storage storage;
    private final int traitCount;
    private final List<List<Hook>> byEventAndTrait = new ArrayList<>();
    /** Pairs of entity and trait index. */
    private final LongList queue = new LongList();

    private final int[] counts = new int[Event.values().length];
    /** The pairs whose add hooks are running. */
    private final LongList announcing = new LongList();

    private int holds;
    private int running;
    private @Nullable BooleanSupplier destructionIsHeard;
    private LongConsumer destructionListener = entity -> {};

    Hooks(Storage storage) {
        this.storage = storage;
        this.traitCount = storage.registry.types().size();
        for (int at = 0; at < traitCount * counts.length; at++) {
            byEventAndTrait.add(new CopyOnWriteArrayList<>());
        }
    }

    @SuppressWarnings("EnumOrdinal") // An index into our own table.
    private List<Hook> hooks(Event event, int trait) {
        return byEventAndTrait.get(event.ordinal() * traitCount + trait);
    }

    @SuppressWarnings("EnumOrdinal")
    boolean any(Event event) {
        return counts[event.ordinal()] > 0;
    }

    boolean any(Event event, int trait) {
        return any(event) && !hooks(event, trait).isEmpty();
    }

    /** Registers a hook, and gives what unregisters it. */
    @SuppressWarnings("EnumOrdinal")
    public Runnable add(Event event, int trait, Hook hook) {
        storage.traits.noteHook(trait);
        hooks(event, trait).add(hook);
        counts[event.ordinal()]++;
        return () -> {
            if (hooks(event, trait).remove(hook)) {
                counts[event.ordinal()]--;
            }
        };
    }

    public void onDestruction(BooleanSupplier isHeard, LongConsumer listener) {
        destructionIsHeard = isHeard;
        destructionListener = listener;
    }

    boolean watch(int trait) {
        return any(Event.ADD, trait) || any(Event.REMOVE, trait);
    }

    boolean watchDestruction() {
        return any(Event.REMOVE) || isDestructionHeard();
    }

    private boolean isDestructionHeard() {
        return destructionIsHeard != null && destructionIsHeard.getAsBoolean();
    }

    boolean isRunning() {
        return running > 0 || holds > 0;
    }

    /** Makes add hooks wait, and gives what {@link #release} needs. */
    public int hold() {
        holds++;
        return queue.size();
    }

    /** Ends a hold. The outermost runs the add hooks that waited. */
    public void release(int held) {
        if (--holds == 0 && queue.size() > held) {
            announce(held);
        }
    }

    private void announce(int held) {
        try {
            for (int at = held; at < queue.size(); at += 2) {
                long entity = queue.get(at);
                int trait = (int) queue.get(at + 1);
                if (storage.traits.has(entity, trait) && storage.page(entity).isUnannounced(trait, Page.row(entity))) {
                    storage.page(entity).setUnannounced(trait, Page.row(entity), false);
                    announcing.add(entity);
                    announcing.add(trait);
                    run(Event.ADD, trait, entity, Event.ADD);
                    announcing.truncate(announcing.size() - 2);
                }
            }
        } finally {
            queue.truncate(held);
        }
    }

    /** Whether this trait of this entity is still being set up by its add hooks. */
    boolean isAnnouncing(long entity, int trait) {
        for (int at = 0; at < announcing.size(); at += 2) {
            if (announcing.get(at) == entity && announcing.get(at + 1) == trait) {
                return true;
            }
        }
        return false;
    }

    /** Queues the add hooks of a trait, and keeps activation hooks off it until then. The caller holds. */
    void added(long entity, int trait) {
        if (any(Event.ADD, trait) || any(Event.ACTIVATION, trait)) {
            storage.page(entity).setUnannounced(trait, Page.row(entity), true);
            queue.add(entity);
            queue.add(trait);
        }
    }

    /** Queues the add hooks of a page that has just joined. The caller holds. */
    void arrived(Page page) {
        for (int trait = 0; trait < traitCount; trait++) {
            if (page.columns[trait] != null && any(Event.ADD, trait)) {
                for (int word = 0; word < Page.WORDS; word++) {
                    for (long rows = page.present(trait, word); rows != 0; rows &= rows - 1) {
                        added(page.entity(Bits.lowest(word, rows)), trait);
                    }
                }
            }
        }
    }

    /** The value that remove hooks are owed for a trait that is there, or null if they are owed none. */
    @Nullable
    Object valueToRelease(Page page, int trait, int row) {
        return any(Event.REMOVE, trait) && !(any(Event.ADD, trait) && page.isUnannounced(trait, row))
                ? page.columnsFor(trait).get(row)
                : null;
    }

    void removed(long entity, int trait, @Nullable Object old) {
        if (old != null) {
            run(Event.REMOVE, trait, entity, old);
        }
    }

    /** Runs for an entity that is marked as dying and still has all its traits. */
    void beforeDestroy(long entity) {
        Page page = storage.page(entity);
        for (int trait = 0; any(Event.REMOVE) && trait < traitCount; trait++) {
            if (page.has(trait, Page.row(entity))) {
                removed(entity, trait, valueToRelease(page, trait, Page.row(entity)));
            }
        }
        if (isDestructionHeard()) {
            announceDestruction(entity);
        }
    }

    /** Does the same for the dying rows of a page, at a cost that grows with the hooks to run and not the rows. */
    void beforeDrop(Page page) {
        long[] leaving = storage.isDoomed(page.index) ? page.alive : page.dying;
        for (int trait = 0; trait < traitCount; trait++) {
            if (page.columns[trait] != null && any(Event.REMOVE, trait)) {
                for (int word = 0; word < Page.WORDS; word++) {
                    for (long rows = page.present(trait, word) & leaving[word]; rows != 0; rows &= rows - 1) {
                        int row = Bits.lowest(word, rows);
                        removed(page.entity(row), trait, valueToRelease(page, trait, row));
                    }
                }
            }
        }
        if (isDestructionHeard()) {
            for (int row = Bits.next(leaving, 0); row >= 0; row = Bits.next(leaving, row + 1)) {
                announceDestruction(page.entity(row));
            }
        }
    }

    private void announceDestruction(long entity) {
        running++;
        try {
            destructionListener.accept(entity);
        } finally {
            running--;
        }
    }

    void activityChanged(long entity, boolean active) {
        for (int trait = 0; trait < traitCount; trait++) {
            // An earlier hook may have switched the entity back, and told of that itself.
            if (any(Event.ACTIVATION, trait)
                    && storage.traits.has(entity, trait)
                    && storage.family.isActiveInHierarchy(entity) == active
                    && !storage.page(entity).isUnannounced(trait, Page.row(entity))) {
                run(Event.ACTIVATION, trait, entity, active);
            }
        }
    }

    private void run(Event event, int trait, long entity, Object detail) {
        for (Hook hook : hooks(event, trait)) {
            if (event != Event.REMOVE && !storage.traits.has(entity, trait)) {
                return;
            }
            running++;
            try {
                hook.run(entity, detail);
            } catch (Throwable failure) {
                // The world is between two states here, so the change must go on to its end.
                String name = storage.registry.types().get(trait).name();
                storage.problems.report(
                        Problem.error("hook-failed", Place.NOWHERE, "A hook on " + name + " threw " + failure),
                        failure);
            } finally {
                running--;
            }
        }
    }
}
