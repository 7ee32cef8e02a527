package dev.diorama.scene;

import dev.diorama.internal.Facade;
import dev.diorama.internal.Facades;
import dev.diorama.internal.saving.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Chooses part of a world for a snapshot. Each method gives a narrower copy. An entity that has to be made gets
 * its name and parent whatever the traits, and members of prefab instances are taken as plain entities.
 */
public final class SnapshotFilter extends Facade<Selection> {
    private final Selection chosen = Facades.inside(this);

    private SnapshotFilter(LongPredicate entities, List<Class<?>> only, List<Class<?>> except) {
        super(new Selection(entities, only, except));
    }

    /** Every trait of every entity. */
    public static SnapshotFilter everything() {
        return new SnapshotFilter(entity -> true, List.of(), List.of());
    }

    /** Only entities that pass a test, which runs on the game thread as the snapshot is taken. */
    public SnapshotFilter entities(LongPredicate test) {
        return new SnapshotFilter(chosen.entities().and(test), chosen.only(), chosen.except());
    }

    /** Only these traits. Applying the snapshot leaves all others alone. */
    public SnapshotFilter onlyTraits(Class<?>... traits) {
        return new SnapshotFilter(chosen.entities(), List.of(traits), chosen.except());
    }

    /** Not these traits. Applying the snapshot leaves them alone. */
    public SnapshotFilter withoutTraits(Class<?>... traits) {
        List<Class<?>> all = new ArrayList<>(chosen.except());
        all.addAll(List.of(traits));
        return new SnapshotFilter(chosen.entities(), chosen.only(), List.copyOf(all));
    }
}
