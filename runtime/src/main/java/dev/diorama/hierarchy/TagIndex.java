package dev.diorama.hierarchy;

import dev.diorama.core.Tags;
import dev.diorama.core.TagsView;
import dev.diorama.internal.Facades;
import dev.diorama.world.Filter;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Entities by tag. It catches up from change marks when asked, so tags may be written in any way. */
final class TagIndex {
    private final World world;
    private Query changed;
    private long restoresSeen;
    private final Map<String, Set<Long>> byTag = new HashMap<>();
    private int addedSincePruning;
    private int sizeAtPruning;

    TagIndex(World world) {
        this.world = world;
        this.changed = watch();
    }

    private Query watch() {
        restoresSeen = Facades.inside(world).history.restores;
        return world.query(Filter.all().changed(Tags.class).includingInactive());
    }

    LongStream find(String tag) {
        if (restoresSeen != Facades.inside(world).history.restores) {
            // A rollback brings tags back without marking them.
            changed.close();
            changed = watch();
        }
        changed.forEach(this::index);
        if (addedSincePruning > sizeAtPruning) {
            byTag.forEach(this::prune);
            byTag.values().removeIf(Set::isEmpty);
            sizeAtPruning = byTag.values().stream().mapToInt(Set::size).sum();
            addedSincePruning = 0;
        }
        Set<Long> found = byTag.getOrDefault(tag, new HashSet<>());
        prune(tag, found);
        return found.stream().mapToLong(Long::longValue);
    }

    private void index(long entity) {
        for (String tag : TagsView.of(world, entity).names()) {
            if (byTag.computeIfAbsent(tag, unused -> new HashSet<>()).add(entity)) {
                addedSincePruning++;
            }
        }
    }

    private void prune(String tag, Set<Long> entities) {
        entities.removeIf(entity -> !has(world, entity, tag));
    }

    static boolean has(World world, long entity, String tag) {
        return world.has(entity, Tags.class)
                && TagsView.of(world, entity).names().contains(tag);
    }
}
