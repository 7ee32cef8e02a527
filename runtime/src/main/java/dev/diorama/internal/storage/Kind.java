package dev.diorama.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The traits that an entity is spawned with, in order. A kind that is spawned often gets pages of its own, so that a
 * loop over it finds its rows side by side however many other entities there are.
 */
final class Kind {
    /** A rarer kind would leave most of a page empty. */
    private static final int SPAWNS_FOR_A_LANE = 256;

    /** Their indexes. */
    final int[] traits;

    /** Whether a rule or a hook attends any of the traits. */
    boolean ruled;

    private final Storage storage;
    private final Class<?>[] classes;
    private final @Nullable Kind sibling;
    private @Nullable Kind longer;

    @Nullable
    Lane lane;

    int spawns;

    /** The kind with no traits, from which the others are reached. */
    Kind(Storage storage) {
        this(storage, new Class<?>[0], null);
    }

    private Kind(Storage storage, Class<?>[] classes, @Nullable Kind sibling) {
        this.storage = storage;
        this.classes = classes;
        this.sibling = sibling;
        this.traits = Arrays.stream(classes).mapToInt(storage.registry::indexOf).toArray();
        refreshRules();
    }

    boolean describes(Object[] values) {
        int count = values.length;
        // The first two by constant index, here and in Spawner.fill: the JIT then need not make a short call's array.
        boolean same = count == classes.length
                && (count < 1 || values[0].getClass() == classes[0])
                && (count < 2 || values[1].getClass() == classes[1]);
        for (int at = 2; same && at < count; at++) {
            same = values[at].getClass() == classes[at];
        }
        return same;
    }

    /** This kind followed by one more trait. */
    Kind with(Class<?> trait) {
        for (Kind kind = longer; kind != null; kind = kind.sibling) {
            if (kind.classes[classes.length] == trait) {
                return kind;
            }
        }
        Class<?>[] more = Arrays.copyOf(classes, classes.length + 1);
        more[classes.length] = trait;
        longer = new Kind(storage, more, longer);
        storage.spawner.allKinds.add(longer);
        return longer;
    }

    /** Brings {@link #ruled} up to date, here and in every longer kind. */
    void refreshRules() {
        for (int trait : traits) {
            ruled |= storage.traits.isRuled(trait);
        }
        for (Kind kind = longer; kind != null; kind = kind.sibling) {
            kind.refreshRules();
        }
    }

    /** Where the next entity of this kind goes. Each call counts as a spawn. */
    Lane nextLane() {
        if (lane == null && ++spawns > SPAWNS_FOR_A_LANE) {
            lane = storage.slots.newLane();
        }
        return lane == null ? storage.slots.shared : lane;
    }
}
