package dev.diorama.internal.saving;

import dev.diorama.core.Transient;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.scenes.Ownership;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Merge;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.scene.Scene;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What applying a whole snapshot does besides merging entities: it puts remembered scenes back as they were, and sees to
 * it that whatever has changed scenes since is again in exactly one place.
 */
final class Rewind {
    private final ProjectContext project;
    private final SceneList sceneList;

    private final Stagings stagings;
    private final Storage live;
    private final Ownership ownership;
    private final SnapshotFile file;
    private final Staging staging;

    /** What is to be remembered afterwards. */
    private final List<SnapshotFile.Part> memories = new ArrayList<>();

    /** Entities that go, even from a loaded scene that the snapshot lacks. */
    private final Set<Long> displaced = new HashSet<>();

    /** What the memories that it discards hold of loaded scenes that it lacks. */
    private final List<Merge> rescues = new ArrayList<>();

    /** Entities that go back to a loaded scene which the snapshot lacks, by guid. */
    private final Set<String> returned = new HashSet<>();

    /** The guids of the scenes that the snapshot has whole. */
    private final Set<String> known = new HashSet<>();

    private final Set<LoadedScene> remembering = new HashSet<>();

    /** Adds to the staging the remembered scenes that have been in the world since. */
    Rewind(
            ProjectContext project,
            SceneList sceneList,
            Stagings stagings,
            Ownership ownership,
            SnapshotFile file,
            Staging staging) {
        this.project = project;
        this.sceneList = sceneList;

        this.stagings = stagings;
        this.live = sceneList.storage;
        this.ownership = ownership;
        this.file = file;
        this.staging = staging;
        for (SnapshotFile.Part part : file.parts()) {
            if (SnapshotParts.isRemembered(part)) {
                stageIfVisited(part);
            }
            if (!SnapshotParts.isCarried(part)) {
                known.add(part.text("guid"));
            }
        }
    }

    private void stageIfVisited(SnapshotFile.Part memory) {
        String guid = memory.text("guid");
        if (sceneList.find(guid) == null) {
            memories.add(memory);
        }
        if (sceneList.remembered.of(guid).stream().noneMatch(now -> Arrays.equals(now.scene(), memory.scene()))) {
            LoadedScene scene = SnapshotParts.read(staging, memory, memory.text("path"), file.file());
            staging.plan.add(new Staging.PlannedScene(scene, null, null, false, Scene.State.UNLOADED));
        }
    }

    /** A scene that remembers and is not loaded now goes back into memory, and none of it into the world. */
    void takeOutIfRemembered(Staging.PlannedScene planned, ScratchScene staged) {
        LoadedScene scene = planned.scene();
        SnapshotFile.Part part = Objects.requireNonNull(staging.parts.get(scene));
        boolean wasMemory = SnapshotParts.isRemembered(part);
        if (wasMemory || scene.remembered || remembering.contains(planned.host())) {
            remembering.add(scene);
        }
        if (!remembering.contains(scene) || sceneList.find(scene.guid()) != null) {
            return;
        }
        Set<Long> going = wasMemory ? staged.entities().boxed().collect(Collectors.toSet()) : staged.uncarried();
        if (!wasMemory) {
            memories.add(staged.remember(part, going, project.migrations()));
        }
        for (long entity : going) {
            long twin = live.guids.find(staged.guidOf(entity));
            if (twin != World.NONE && !sceneList.isAuthoredWhereItIs(twin)) {
                displaced.add(twin);
            }
        }
        staged.leaveOut(going);
    }

    /** The scene that an entity came from, if that is loaded and is left alone. */
    private @Nullable LoadedScene homeOf(String guid) {
        Origins.Origin origin = sceneList.origins.byEntity.get(guid);
        return origin == null || known.contains(origin.scene()) ? null : sceneList.find(origin.scene());
    }

    /** Such a scene would be short for good of whatever play took from it and left in a scene that is now rewound. */
    void prepareRescues() {
        Set<LoadedScene> homes = new LinkedHashSet<>();
        for (String guid : sceneList.origins.byEntity.keySet()) {
            LoadedScene home = homeOf(guid);
            if (home != null && home.willBeRemembered() && sceneList.world.findByGuid(guid) == World.NONE) {
                homes.add(home);
            }
        }
        for (LoadedScene home : homes) {
            for (SnapshotFile.Part memory : sceneList.remembered.all()) {
                if (memories.stream().noneMatch(kept -> Arrays.equals(kept.scene(), memory.scene()))) {
                    prepareRescue(memory, home);
                }
            }
        }
    }

    private void prepareRescue(SnapshotFile.Part memory, LoadedScene home) {
        ScratchScene scene = ScratchScene.ofMemory(stagings, memory);
        Storage staged = scene.storage();
        Set<Long> wanted = new HashSet<>();
        staged.forEach(entity -> {
            Guid guid = scene.guidOf(entity);
            if (homeOf(guid.toString()) == home && !staged.isFromFile(entity) && live.guids.find(guid) == World.NONE) {
                wanted.add(entity);
                returned.add(guid.toString());
            }
        });
        Ownership.separate(new World(staged), wanted);
        new Instances(staged)
                .splitOff(wanted.stream().mapToLong(Long::longValue).toArray());
        scene.leaveOut(scene.entities()
                .filter(entity -> !wanted.contains(entity))
                .boxed()
                .collect(Collectors.toList()));
        rescues.add(new Merge(
                live,
                staged,
                owner -> home.owner(),
                new Merge.Authority(null, name -> false, name -> true, true, false)));
    }

    /** Whether an entity goes if the snapshot lacks it, although that does not have all of its scene. */
    boolean destroys(long entity) {
        return displaced.contains(entity) || sceneList.away(live.owner(entity)) != null;
    }

    /**
     * Runs before the merge.
     *
     * @param covered the scenes that the snapshot has whole
     * @param matched the entities that it has
     */
    void run(Set<Owner> covered, Set<Long> matched) {
        if (!memories.isEmpty() || !sceneList.remembered.all().isEmpty()) {
            live.history.forget();
        }
        sceneList.remembered.clear();
        memories.forEach(sceneList.remembered::put);
        live.spawner.skipTo(file.nextOrder());
        sceneList.origins.addAll(file.header().path(Capture.ORIGINS));
        List<LoadedScene> lacked = new ArrayList<>(sceneList.loaded());
        lacked.removeIf(scene -> covered.contains(scene.owner()));
        if (lacked.isEmpty()) {
            return;
        }
        LongPredicate goes =
                entity -> !matched.contains(entity) && (covered.contains(live.owner(entity)) || destroys(entity));
        sendHome(matched, goes);
        lacked.forEach(scene -> spareChildren(scene, matched));
        // What goes may come back, from a memory or a file, and those scenes' references to it are not rewound.
        live.unbinder.detachFrom(live.pageNumbers(), goes);
    }

    private void sendHome(Set<Long> matched, LongPredicate goes) {
        Map<LoadedScene, Set<Long>> returning = new LinkedHashMap<>();
        sceneList.origins.byEntity.forEach((guid, origin) -> {
            long entity = sceneList.world.findByGuid(guid);
            LoadedScene home = homeOf(guid);
            if (entity == World.NONE || matched.contains(entity) || displaced.contains(entity)) {
                return;
            }
            if (home != null && goes.test(entity)) {
                returning.computeIfAbsent(home, unused -> new LinkedHashSet<>()).add(entity);
                returned.add(guid);
            } else if (!known.contains(origin.scene()) && home == null && !sceneList.isAuthoredWhereItIs(entity)) {
                // Its scene starts from its file again, which has it.
                displaced.add(entity);
            }
        });
        returning.forEach(ownership::moveJust);
    }

    /** Runs after the merge. */
    void finish() {
        rescues.forEach(Merge::run);
        for (String guid : returned) {
            long entity = sceneList.world.findByGuid(guid);
            Origins.Origin origin = sceneList.origins.byEntity.get(guid);
            if (entity != World.NONE && origin != null) {
                live.setOrder(entity, origin.order());
                AssetReferences.ofEntity(live, entity, (kind, asset) -> {
                    var unused = sceneList.of(live.owner(entity)).assets.acquire(kind, asset);
                });
            }
        }
    }

    /** The snapshot says what is under its own entities, but what such a scene has of its own stays in it. */
    private void spareChildren(LoadedScene scene, Set<Long> matched) {
        for (long entity : live.holdings.entitiesOf(scene.owner())) {
            long parent = live.isAlive(entity) ? live.parentLinks.parentOf(entity) : World.NONE;
            boolean isStranger = !matched.contains(entity) && !displaced.contains(entity);
            if (parent != World.NONE
                    && isStranger
                    && (matched.contains(parent) || displaced.contains(parent))
                    && !live.traits.has(entity, live.registry.indexOf(Transient.class))) {
                sceneList.graph.setParent(entity, World.NONE);
            }
        }
    }
}
