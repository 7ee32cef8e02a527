package dev.diorama.world;

import dev.diorama.spi.loop.Loop;
import dev.diorama.spi.loop.LoopPlan;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongToDoubleFunction;

/**
 * The entities that match a filter, whenever asked. Make it once and keep it: it stays valid across scene swaps.
 * Order is unspecified except in {@link #forEachSorted}.
 */
public final class Query {
    private final Loop loop;

    Query(World world, Filter filter) {
        this.loop = new Loop(world, new LoopPlan("query", filter, List.of(), List.of(), true));
    }

    /**
     * Visits, once, each entity that matched at the start and still does when its turn comes. The action may change
     * the world in any way.
     */
    public void forEach(LongConsumer action) {
        try (Loop run = loop.begin()) {
            run.visit(action);
        }
    }

    /**
     * As {@link #forEach}, by rising key, as for draw order. Ties go by file order, then by age, so nothing flickers.
     * The key is asked once per entity.
     */
    public void forEachSorted(LongToDoubleFunction key, LongConsumer action) {
        try (Loop run = loop.begin()) {
            run.visitSorted(key, action);
        }
    }

    /** How many entities match. This is no visit: change marks stay unread. */
    public int count() {
        try (Loop run = loop.begin()) {
            return run.matchCount();
        }
    }

    /** Some entity that matches, or {@link World#NONE}. This is no visit. */
    public long first() {
        try (Loop run = loop.begin()) {
            return run.firstMatch();
        }
    }

    /** Visits every match and gives them as a new array. */
    public long[] toArray() {
        long[] found = new long[count()];
        int[] size = {0};
        forEach(entity -> found[size[0]++] = entity);
        return found;
    }

    /** Stops keeping change marks. Only a query for added, changed or removed traits needs it, once it is done with. */
    public void close() {
        loop.stopTracking();
    }
}
