package dev.diorama.internal.write;

import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where each entity goes in a file: an entry of its own, a member that its instance's deltas describe, or a node that
 * an instance adds.
 */
public final class EntryLayout {
    /** Added nodes nest in JSON, whose depth is limited. Deeper ones become entries that name their parent. */
    private static final int DEEPEST_NODE = 24;

    public final Storage storage;
    /** In file order. */
    public final long[] entries;

    private final BitSet included = new BitSet();
    private final LongFunction<@Nullable Instance> instances;
    private final Map<Long, List<Long>> added = new HashMap<>();

    /** Lays out entities as the world has them, leaving out those that are never saved. */
    public static EntryLayout of(Storage storage, long[] entities, Set<Long> unsaved) {
        return new EntryLayout(storage, entities, unsaved, entity -> Instance.of(storage, entity), entity -> true);
    }

    /**
     * Lays out entities.
     *
     * @param instances the instance that an entity is to be written as part of
     * @param mayBeAdded whether an entity under a member may be written as an added node
     */
    public EntryLayout(
            Storage storage,
            long[] entities,
            Set<Long> unsaved,
            LongFunction<@Nullable Instance> instances,
            LongPredicate mayBeAdded) {
        this.storage = storage;
        this.instances = instances;
        long[] saved = unsaved.isEmpty()
                ? entities
                : Arrays.stream(entities)
                        .filter(entity -> !unsaved.contains(entity))
                        .toArray();
        for (long entity : saved) {
            included.set((int) entity);
        }
        boolean anyInstance = Arrays.stream(saved).anyMatch(entity -> instances.apply(entity) != null);
        entries = inOrder(anyInstance ? outsideInstances(saved, mayBeAdded) : saved);
    }

    private long[] outsideInstances(long[] saved, LongPredicate mayBeAdded) {
        BitSet inside = new BitSet();
        for (long entity : saved) {
            Instance instance = instanceOf(entity);
            if (instance != null && instance.root() != entity) {
                inside.set((int) entity);
            }
        }
        placeAddedNodes(saved, inside, mayBeAdded);
        return Arrays.stream(saved).filter(entity -> !inside.get((int) entity)).toArray();
    }

    boolean includes(long entity) {
        return storage.isAlive(entity) && included.get((int) entity);
    }

    /** The instance that the entity is part of, provided that its root is being written too. */
    public @Nullable Instance instanceOf(long entity) {
        Instance instance = instances.apply(entity);
        return instance != null && isMemberOf(instance, instance.root()) ? instance : null;
    }

    /** Whether the entity is written as a member of this instance. */
    @SuppressWarnings("ReferenceEquality")
    public // Two instances of one prefab are still two.
    boolean isMemberOf(Instance instance, long entity) {
        return includes(entity) && instances.apply(entity) == instance;
    }

    /** The nodes that are written as added directly under a member or another node, in order. */
    public List<Long> addedUnder(long entity) {
        return added.isEmpty() ? List.of() : added.getOrDefault(entity, List.of());
    }

    /** Goes down from the roots, so that a node's host is always its ancestor and no instance is inside itself. */
    private void placeAddedNodes(long[] saved, BitSet inside, LongPredicate mayBeAdded) {

        LongList topDown = new LongList();
        for (long entity : saved) {
            if (!includes(storage.parentLinks.parentOf(entity))) {
                storage.parentLinks.collect(entity, topDown, this::includes);
            }
        }
        // For each entity that can hold added nodes: how many nodes enclose it.
        Map<Long, Integer> depths = new HashMap<>();
        for (long entity : topDown.toArray()) {
            long parent = storage.parentLinks.parentOf(entity);
            Integer above = depths.get(parent);
            Instance instance = instanceOf(entity);
            if (instance != null && instance.root() != entity) {
                if (above != null && isMemberOf(instance, parent)) {
                    depths.put(entity, above);
                } else if (!mayBeAdded.test(instance.root())) {
                    // Its instance is sure to be an entry, so wherever it was moved it can keep its nodes, and they
                    // their keys.
                    depths.put(entity, 0);
                }
            } else if (above != null && above < DEEPEST_NODE && mayBeAdded.test(entity)) {
                inside.set((int) entity);
                added.computeIfAbsent(parent, unused -> new ArrayList<>()).add(entity);
                depths.put(entity, above + 1);
            } else if (instance != null) {
                depths.put(entity, 0);
            }
        }
        added.values().forEach(nodes -> nodes.sort(fileOrder()));
    }

    private long[] inOrder(long[] entities) {
        for (int at = 1; at < entities.length; at++) {
            if (storage.order(entities[at - 1]) >= storage.order(entities[at])) {
                return Arrays.stream(entities)
                        .boxed()
                        .sorted(fileOrder())
                        .mapToLong(Long::longValue)
                        .toArray();
            }
        }
        return entities;
    }

    private Comparator<Long> fileOrder() {
        return Comparator.<Long>comparingLong(storage::order)
                .thenComparing(entity -> storage.guids.of(entity).toString());
    }
}
