package dev.diorama.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Chooses part of a world for a snapshot. Each method gives a narrower copy. A name, guid and parent come with every
 * entity, and members of prefab instances are taken as plain entities.
 */
public final class SnapshotFilter {
    final LongPredicate entities;
    final List<Class<?>> only;
    final List<Class<?>> except;

    private SnapshotFilter(LongPredicate entities, List<Class<?>> only, List<Class<?>> except) {
        this.entities = entities;
        this.only = only;
        this.except = except;
    }

    /** Every trait of every entity. */
    public static SnapshotFilter everything() {
        return new SnapshotFilter(entity -> true, List.of(), List.of());
    }

    /** Only entities that pass a test, which runs on the game thread as the snapshot is taken. */
    public SnapshotFilter entities(LongPredicate test) {
        return new SnapshotFilter(entities.and(test), only, except);
    }

    /** Only these traits. Applying the snapshot leaves all others alone. */
    public SnapshotFilter onlyTraits(Class<?>... traits) {
        return new SnapshotFilter(entities, List.of(traits), except);
    }

    /** Not these traits. Applying the snapshot leaves them alone. */
    public SnapshotFilter withoutTraits(Class<?>... traits) {
        List<Class<?>> all = new ArrayList<>(except);
        all.addAll(List.of(traits));
        return new SnapshotFilter(entities, only, List.copyOf(all));
    }
}
