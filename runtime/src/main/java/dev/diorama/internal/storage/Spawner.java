package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Makes entities. One whose traits or initialiser throw is destroyed again before any add hook hears of it. */
public final class Spawner {
    /** Entities made in code sort after every entry of a file. */
    static final long FIRST_ORDER = 1L << 30;

    /** The kind with no traits. */
    final Kind kinds;

    final List<Kind> allKinds = new ArrayList<>();

    private final Storage storage;
    private Kind recent;
    public long nextOrder = FIRST_ORDER;

    Spawner(Storage storage) {
        this.storage = storage;
        kinds = new Kind(storage);
        allKinds.add(kinds);
        recent = kinds;
    }

    /** Makes an entity with no traits. */
    public long spawn(Owner owner) {
        return spawn(owner, storage.slots.shared);
    }

    /** Makes an entity under a parent, or 0, and initialises it before any add hook runs. */
    public long spawn(long parent, LongConsumer initialiser) {
        return initialise(spawnUnder(parent, parent == 0 ? storage.slots.shared : laneOf(parent)), initialiser);
    }

    /** Makes an entity under a parent, or 0, with these traits. */
    public long spawn(long parent, Object[] values) {
        Kind kind = recent.describes(values) ? recent : kindOf(values);
        Lane lane = parent == 0 ? kind.nextLane() : laneOf(parent);
        if (kind.ruled) {
            return initialise(spawnUnder(parent, lane), fresh -> setByRules(fresh, values));
        }
        Page page = pageWithRoom(lane);
        int row = page.nextRow();
        long entity = bear(page, parent);
        boolean whole = false;
        try {
            fill(page, row, kind.traits, values);
            whole = true;
        } finally {
            if (!whole) {
                storage.destroy(entity);
            }
        }
        return entity;
    }

    private Kind kindOf(Object[] values) {
        Kind kind = kinds;
        for (Object value : values) {
            kind = kind.with(value.getClass());
        }
        recent = kind;
        return kind;
    }

    /** A child goes among its parent's pages, which is where propagation finds it fastest. */
    private Lane laneOf(long parent) {
        return storage.page(parent).lane;
    }

    private long spawnUnder(long parent, Lane lane) {
        return bear(pageWithRoom(lane), parent);
    }

    private long bear(Page page, long parent) {
        if (parent == 0) {
            return bear(page, storage.primary());
        }
        storage.parentLinks.requireLasting(parent);
        long entity = bear(page, storage.owner(parent));
        storage.parentLinks.setParent(entity, parent);
        return entity;
    }

    long spawn(Owner owner, Lane lane) {
        return bear(pageWithRoom(lane), owner);
    }

    /** Takes the page for the next entities with no traits from the allocator, ahead of them. */
    public void reservePage() {
        storage.attach(storage.allocator.take(storage, Page.ROWS));
    }

    /** Makes a page of entities with no traits, which belong to the primary and have a stretch of these orders. */
    public Page spawnPage(int[] orders, int first, int count) {
        Page page = storage.allocator.take(storage, Math.max(Long.SIZE, Integer.highestOneBit(2 * count - 1)));
        for (int row = 0; row < count; row++) {
            page.order[row] = orders[first + row];
            page.generations[row]++;
            Bits.set(page.alive, row);
        }
        page.aliveCount = count;
        storage.attach(page);
        return page;
    }

    private Page pageWithRoom(Lane lane) {
        storage.beginStructuralChange();
        Page page = lane.current;
        return page != null && page.hasReadyRow() ? page : storage.slots.refill(lane);
    }

    private long bear(Page page, Owner owner) {
        int row = page.nextRow();
        long entity = page.claimNextRow();
        storage.size++;
        page.order[row] = nextOrder++;
        page.setOwner(row, owner);
        if (owner.asleep) {
            Bits.set(page.inactive, row);
        }
        return entity;
    }

    private static void fill(Page page, int row, int[] traits, Object[] values) {
        if (values.length > 0) {
            fill(page, row, traits[0], values[0]);
        }
        if (values.length > 1) {
            fill(page, row, traits[1], values[1]);
        }
        for (int at = 2; at < values.length; at++) {
            fill(page, row, traits[at], values[at]);
        }
    }

    @SuppressWarnings("unchecked") // The trait was looked up from the value's class.
    private static void fill(Page page, int row, int trait, Object value) {
        Columns<Object> columns = (Columns<Object>) page.columnsFor(trait);
        columns.set(row, value);
        columns.markAdded(row);
    }

    private void setByRules(long entity, Object[] values) {
        for (Object value : values) {
            storage.traits.set(entity, storage.traits.storeOf(value.getClass()), value);
        }
    }

    private long initialise(long entity, LongConsumer initialiser) {
        int held = storage.hooks.hold();
        boolean whole = false;
        try {
            initialiser.accept(entity);
            whole = true;
        } finally {
            if (!whole) {
                storage.destroy(entity);
            }
            if (storage.hooks.anyQueued(held)) {
                storage.hooks.explain(held, (each, trait) -> each == entity ? HookCause.SPAWNED : null);
            }
            storage.hooks.release(held);
        }
        return entity;
    }

    /** Makes later entities sort after those that a snapshot has below this order. */
    public void skipTo(long order) {
        nextOrder = Math.max(nextOrder, order);
    }

    /** Puts an entity after all others, as if it had just been made. */
    public void orderLast(long entity) {
        storage.setOrder(entity, nextOrder++);
    }
}
