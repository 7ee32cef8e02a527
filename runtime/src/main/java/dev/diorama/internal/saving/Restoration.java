package dev.diorama.internal.saving;

import dev.diorama.asset.MissingAsset;
import dev.diorama.core.Persistent;
import dev.diorama.core.Time;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Memories;
import dev.diorama.internal.scenes.Ownership;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Merge;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.problem.Place;
import dev.diorama.scene.Scene;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One merge of a snapshot into the live world: read whole into a scratch world, then matched scene by scene. */
public final class Restoration {
    private final SceneList sceneList;
    private final Background background;
    private final Stagings stagings;
    private final Storage live;
    private final SnapshotFile file;
    private final boolean whole;
    private final Staging staging;
    private final Merge merge;

    /** Null unless the snapshot is to put everything back. */
    private final @Nullable Rewind rewind;

    /** By the staged scene's owner. */
    private final Map<Owner, LoadedScene> targets = new HashMap<>();

    /** The live scenes of which the snapshot has more than what was carried out of them. */
    private final Set<Owner> covered = new HashSet<>();

    /** Live entities that stay as they are, although the snapshot has them. */
    private final Set<Long> left = new HashSet<>();

    /** Reads the snapshot and changes nothing. With {@code managed}, the run destroys and removes what it lacks. */
    public Restoration(
            ProjectContext project,
            SceneList sceneList,
            Background background,
            Stagings stagings,
            Ownership ownership,
            SnapshotFile file,
            @Nullable LongPredicate managed,
            boolean everything) {
        this.sceneList = sceneList;
        this.background = background;
        this.stagings = stagings;
        this.live = sceneList.storage;
        this.file = file;
        this.whole = !file.header().has(Capture.FILTER);
        this.staging = stagings.scratch();
        staging.prefabs.adoptFrom(live);
        SnapshotParts.stage(managed == null ? SnapshotParts.withoutEmpty(file) : file, staging);
        Rewind rewinding =
                whole && everything ? new Rewind(project, sceneList, stagings, ownership, file, staging) : null;
        this.rewind = rewinding;
        matchScenes();
        for (Staging.PlannedScene planned : staging.plan) {
            ScratchScene scene = ScratchScene.in(staging, planned.scene());
            LoadedScene target =
                    Objects.requireNonNull(targets.get(planned.scene().owner()));
            if (rewinding != null) {
                rewinding.takeOutIfRemembered(planned, scene);
            } else {
                leaveOutWhatIsRemembered(
                        scene,
                        target,
                        SnapshotParts.isCarried(Objects.requireNonNull(staging.parts.get(planned.scene()))));
            }
            if (target.state == Scene.State.UNLOADED && target.owner() != live.primary()) {
                leaveOutWhatLoadedScenesHave(scene);
            }
            TraitVersions.carry(
                    scene.storage(),
                    scene.entities().toArray(),
                    planned.scene().document,
                    target.document,
                    project.migrations());
        }
        staging.assemble();
        if (rewinding != null) {
            rewinding.prepareRescues();
        }
        Predicate<String> scope = Capture.scopeOf(file.header(), live.registry);
        LongPredicate destroys = entity -> managed != null
                && !left.contains(entity)
                && (covered.contains(live.owner(entity)) || (rewinding != null && rewinding.destroys(entity)))
                && managed.test(entity);
        this.merge = new Merge(
                live,
                staging.storage,
                owner -> Objects.requireNonNull(targets.get(owner)).owner(),
                new Merge.Authority(
                        managed == null ? null : destroys,
                        managed == null ? name -> false : scope,
                        scope,
                        whole,
                        rewinding != null));
    }

    /** The entities of a scene that is not loaded stay that scene's, so that it takes them back when it arrives. */
    private void matchScenes() {
        Map<String, LoadedScene> present = new HashMap<>();
        sceneList.departed.forEach(scene -> present.put(keyOf(scene), scene));
        for (Staging.PlannedScene planned : staging.plan) {
            LoadedScene target = sceneList.find(keyOf(planned.scene()));
            if (target == null || !keyOf(target).equals(keyOf(planned.scene()))) {
                target = present.computeIfAbsent(keyOf(planned.scene()), unused -> planned.scene());
            }
            targets.put(planned.scene().owner(), target);
            if (target.state == Scene.State.UNLOADED
                    || !SnapshotParts.isCarried(Objects.requireNonNull(staging.parts.get(planned.scene())))) {
                covered.add(target.owner());
            }
        }
    }

    /** What was made before any load is in a scene with no path, and no guid that would survive being written. */
    private static String keyOf(LoadedScene scene) {
        return scene.path().isEmpty() ? "" : scene.guid();
    }

    /** What a memory holds is in its one place already, and what went back to its scene would go at the next door. */
    private void leaveOutWhatIsRemembered(ScratchScene scene, LoadedScene target, boolean wasCarried) {
        Memories memories = sceneList.remembered;
        Set<Long> going = new HashSet<>();
        if (target.state == Scene.State.UNLOADED && !memories.of(target.guid()).isEmpty()) {
            going.addAll(scene.uncarried());
            going.removeIf(entity -> !whole && isStillCarried(scene, entity, wasCarried));
        }
        scene.entities().forEach(entity -> {
            long twin = live.guids.find(scene.guidOf(entity));
            if (twin == World.NONE
                    && !going.contains(entity)
                    && memories.holdNewcomer(stagings, scene.guidOf(entity))) {
                going.add(entity);
            }
        });
        Set<Long> subtrees = new HashSet<>();
        going.forEach(entity -> scene.storage().parentLinks.collect(entity, new LongList(), subtrees::add));
        subtrees.forEach(entity -> left.add(live.guids.find(scene.guidOf(entity))));
        scene.leaveOut(going);
    }

    /** A filter may have left out the tag or the root that shows an entity to be carried, so the live one tells. */
    private boolean isStillCarried(ScratchScene scene, long entity, boolean wasCarried) {
        long twin = live.guids.find(scene.guidOf(entity));
        long root = twin == World.NONE ? World.NONE : live.parentLinks.rootOf(twin);
        return live.traits.has(root, live.registry.indexOf(Persistent.class))
                && (wasCarried
                        || live.guids
                                .of(root)
                                .equals(scene.guidOf(scene.storage().parentLinks.rootOf(entity))));
    }

    /** Levels that never meet may each have an entity of one guid, or a singleton. The one that is loaded keeps its own. */
    private void leaveOutWhatLoadedScenesHave(ScratchScene scene) {
        Set<Long> going = scene.uncarried();
        going.removeIf(entity -> !isTaken(scene.guidOf(entity)) && !hasSecondSingleton(scene, entity));
        scene.leaveOut(going);
    }

    private boolean isTaken(Guid guid) {
        long twin = live.guids.find(guid);
        return (twin != World.NONE && sceneList.isAuthoredWhereItIs(twin))
                || staging.plan.stream()
                        .filter(planned -> planned.role() == null
                                && sceneList.find(planned.scene().guid()) != null)
                        .anyMatch(planned -> ScratchScene.in(staging, planned.scene())
                                        .storage()
                                        .guids
                                        .find(guid)
                                != World.NONE);
    }

    private boolean hasSecondSingleton(ScratchScene scene, long entity) {
        for (int trait = 0; trait < live.registry.types().size(); trait++) {
            if (live.traits.isSingleton(trait) && scene.storage().traits.has(entity, trait)) {
                long holder = live.traits.singleton(trait);
                if (holder != World.NONE && !live.guids.of(holder).equals(scene.guidOf(entity))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Makes the changes. */
    public Merge run(Clock clock, Runnable restoreClock) {
        live.beginStructuralChange();
        int held = live.hooks.hold();

        try {
            live.guids.avoidGuidsFrom(file.header().path(Capture.GUID_ROUND).asLong());
            staging.plan.forEach(this::prepareTarget);
            if (staging.world.findSingleton(Time.class) != World.NONE) {
                clock.dropFallback();
            }
            if (rewind != null) {
                rewind.run(covered, merge.matched());
            }
            spareScenesThatItLacks();
            merge.run();
            clock.ensureTime();
            if (rewind != null) {
                rewind.finish();
                restoreClock.run();
            }
        } finally {
            live.hooks.release(held);
        }
        report();
        return merge;
    }

    private void prepareTarget(Staging.PlannedScene planned) {
        LoadedScene staged = planned.scene();
        LoadedScene target = Objects.requireNonNull(targets.get(staged.owner()));
        if (rewind != null && covered.contains(target.owner()) && staged.document.baseline != null) {
            // The scene is again what play made of that file, whichever it has been loaded from since.
            target.document.baseline = staged.document.baseline;
        }
        if (!staging.storage.holdings.hasAny(staged.owner())) {
            return;
        }
        if (target.state == Scene.State.UNLOADED) {
            if (!sceneList.departed.contains(target)) {
                live.history.forget();
                sceneList.departed.add(target);
            }
            int persistent = live.registry.indexOf(Persistent.class);
            target.onItsOwn |= Arrays.stream(staging.storage.holdings.rootsWithout(persistent, List.of(staged.owner())))
                    .anyMatch(root -> whole || live.guids.find(staging.storage.guids.of(root)) == World.NONE);
        }
        Objects.requireNonNull(staging.staged(staged)).assets.forEach(asset -> staging.acquire(target, asset));
    }

    /** An entity that goes back from a loaded scene which the snapshot lacks takes nothing of that scene's along. */
    private void spareScenesThatItLacks() {
        for (long entity : merge.matched()) {
            if (live.isAlive(entity)
                    && !covered.contains(live.owner(entity))
                    && sceneList.away(live.owner(entity)) == null
                    && merge.destinationOf(entity) != live.owner(entity)) {
                for (long child : live.parentLinks.children(entity)) {
                    if (live.isAlive(child) && !merge.matched().contains(child) && !live.isMember(child)) {
                        sceneList.graph.setParent(child, World.NONE);
                    }
                }
            }
        }
    }

    private void report() {
        staging.warnings(List.of(), file.file()).stream()
                // A filter may well have left out a trait that another requires.
                .filter(problem -> whole || !problem.code().equals("missing-required-trait"))
                .forEach(sceneList.storage.problems::report);
        staging.assets.forEach(asset -> reportIfMissing(asset, sceneList, background, file.file()));
    }

    static void reportIfMissing(
            CompletableFuture<List<MissingAsset>> asset, SceneList sceneList, Background background, String file) {
        background.inbox.whenDone(asset, (missing, failure) -> {
            if (failure == null) {
                missing.forEach(each -> sceneList.storage.problems.report(each.problem(Place.of(file))));
            }
        });
    }
}
