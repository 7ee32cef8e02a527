package dev.diorama.internal.saving;

import dev.diorama.core.Persistent;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.SceneWriter;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * One scene of a snapshot in a storage of its own, before it meets the others.
 *
 * @param staged its entities
 */
public record ScratchScene(LoadedScene scene, StagedScene staged) {
    static ScratchScene in(Staging staging, LoadedScene scene) {
        return new ScratchScene(scene, Objects.requireNonNull(staging.staged(scene)));
    }

    public static ScratchScene ofMemory(Stagings stagings, SnapshotFile.Part memory) {
        Staging staging = stagings.scratch();
        String path = memory.text("path");
        return in(staging, SnapshotParts.read(staging, memory, path, path + " (remembered)"));
    }

    public Storage storage() {
        return staged.storage();
    }

    public Guid guidOf(long entity) {
        return storage().guids.of(entity);
    }

    public LongStream entities() {
        return Arrays.stream(storage().holdings.entitiesOf(scene.owner()));
    }

    /** The entities that would go with the scene, as opposed to being carried out of it. */
    Set<Long> uncarried() {
        Set<Long> found = new HashSet<>();
        int persistent = storage().registry.indexOf(Persistent.class);
        for (long root : storage().holdings.rootsWithout(persistent, List.of(scene.owner()))) {
            storage().parentLinks.collect(root, new LongList(), found::add);
        }
        return found;
    }

    /** What is remembered of a scene that a snapshot has as loaded, once these entities leave with it. */
    SnapshotFile.Part remember(SnapshotFile.Part loaded, Set<Long> going, Migrations migrations) {
        return SnapshotParts.join(
                SnapshotParts.describeMemory(loaded),
                new SceneWriter(storage(), migrations).remember(scene.document, going::contains));
    }

    /** Takes some subtrees out. References to them keep their guids. */
    void leaveOut(Collection<Long> entities) {
        if (!entities.isEmpty()) {
            storage()
                    .unbinder
                    .destroyTargets(entities.stream().mapToLong(Long::longValue).toArray());
        }
    }
}
