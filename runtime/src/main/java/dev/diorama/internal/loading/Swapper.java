package dev.diorama.internal.loading;

import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Ownership;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.Swap;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.RowSet;
import dev.diorama.internal.updates.LevelUpdate;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneSwap;
import dev.diorama.world.Signal;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one step in which scenes leave and join the live world. Nothing that a game's code throws stops it halfway.
 *
 * <p>It runs too seldom to be compiled or cached, and a cold stream costs tens of microseconds. Hence the plain loops,
 * here and in what it calls.
 */
public final class Swapper {
    /** A scene could not be remembered, so it stays and nothing has changed. */
    static final class Refused extends ProblemException {
        private static final long serialVersionUID = 1L;

        Refused(LoadedScene scene, RuntimeException cause) {
            super(
                    Problem.error(
                            "codec-failed",
                            Place.of(scene.path()),
                            "The scene stays loaded, since its changes could not be remembered: " + cause.getMessage()),
                    cause);
        }
    }

    /** A remove hook that spawns its own kind would otherwise keep the world from ever being empty. */
    private static final int MOST_ROUNDS_OF_EMPTYING = 16;

    public final Signal<World> beforeSwap;
    public final Signal<Scene> unloading;
    public final Signal<Scene> loaded;
    public final Signal<SceneSwap> swapped;

    /** Puts back what a snapshot holds besides scenes, before any add hook runs. */
    public Consumer<SnapshotFile> restore = snapshot -> {};

    private final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private final Storage live;
    private final Clock clock;
    private final Swap pages;
    private final Carry carry;
    private final Ownership ownership;

    public Swapper(
            ProjectContext project,
            SceneList sceneList,
            Background background,
            Stagings stagings,
            Clock clock,
            Ownership ownership) {
        this.ownership = ownership;
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.live = sceneList.storage;
        this.clock = clock;
        this.pages = new Swap(live);
        this.carry = new Carry(project, sceneList, stagings);
        beforeSwap = new Signal<>(sceneList.world);
        unloading = new Signal<>(sceneList.world);
        loaded = new Signal<>(sceneList.world);
        swapped = new Signal<>(sceneList.world);
    }

    static boolean keepsAdditive(LoadSettings swap, boolean persistent) {
        return swap.keepsAdditive || (persistent && !swap.dropsPersistent);
    }

    /** Runs all deferred work, past any that throws. */
    public void finishDeferred() {
        boolean finished = false;
        while (!finished) {
            finished = live.hooks.runner.guard("Deferred work", sceneList.world::runDeferred);
        }
    }

    public void sweep() {
        pages.sweep();
        live.reclaimer.patrol();
    }

    /** Brings a staging in, and gives the warnings of its load. */
    List<Problem> swap(Staging staging, LoadSettings options, boolean additive, List<MissingAsset> missing) {
        List<LoadedScene> before = sceneList.loaded();
        List<LoadedScene> arriving = new ArrayList<>();
        for (Staging.PlannedScene planned : staging.plan) {
            if (planned.role() != null) {
                arriving.add(planned.scene());
            }
        }
        LoadedScene subject = Objects.requireNonNull(staging.subject);
        List<LoadedScene> after = additive ? afterJoin(before, arriving) : afterSwap(before, arriving, options);
        boolean replacesNothing = additive && after.size() == before.size() + arriving.size();
        Leaving leaving = new Leaving(
                replacesNothing ? List.of() : minus(additive ? before : sceneList.all(), after),
                arriving,
                options,
                staging);
        Scene.State reloadedState = inheritFromReplaced(leaving, subject);
        List<LoadedScene> released = drop(leaving, additive ? null : subject);
        int held = live.hooks.hold();
        List<Problem> warnings;
        try {
            if (staging.snapshot != null) {
                live.guids.mintAfter(
                        staging.snapshot.header().path(Capture.GUID_ROUND).asLong());
            }
            carry.admit(staging);
            BitSet arrivedPages = staging.storage.pageNumbers();
            pages.adopt(staging.storage);
            enlist(staging, after);
            List<StagedScene> allStaged = staging.allStaged();
            for (StagedScene staged : allStaged) {
                staged.adoptStrays(live);
            }
            live.references.bind();
            clock.ensureTime();
            if (staging.snapshot != null) {
                restore.accept(staging.snapshot);
            }
            if (staging.snapshot != null || live.hooks.watchDestruction()) {
                ownership.adoptStrays();
            }
            Predicate<Guid> expected = staging.expectedTargets(options);
            for (Staging.PlannedScene planned : staging.plan) {
                StagedScene staged = staging.staged(planned.scene());
                // A remembered scene names whatever play has met, wherever that is now.
                boolean isMemory = planned.scene().restored && staging.snapshot == null;
                if (staged != null) {
                    LevelUpdate update = staging.updates.get(planned.scene());
                    Set<Guid> removed = update == null ? Set.of() : update.removed();
                    staged.checkAgainst(live, isMemory ? target -> !removed.contains(target) : expected);
                }
            }
            if (live.hooks.anyQueued(held)) {
                live.hooks.explain(held, staging.causesOfArrival(live, arrivedPages));
            }
            warnings = staging.warnings(missing, subject.path());
            warnings.forEach(live.problems::report);
        } finally {
            live.hooks.release(held);
        }
        if (additive && reloadedState == Scene.State.SLEEPING) {
            subject.sleep();
        } else if (additive && reloadedState == Scene.State.PAUSED) {
            subject.pause();
        }
        released.forEach(carry::releaseAssets);
        swapped.emit(new SceneSwap(List.copyOf(before), List.copyOf(sceneList.loaded())));
        for (LoadedScene scene : arriving) {
            if (staging.staged(scene) != null) {
                loaded.emit(scene);
            }
        }
        sceneList.runner.guard("An arrival callback", () -> options.arrival.accept(subject));
        return warnings;
    }

    private List<LoadedScene> afterJoin(List<LoadedScene> before, List<LoadedScene> arriving) {
        List<LoadedScene> replaced = new ArrayList<>();
        for (LoadedScene scene : arriving) {
            LoadedScene twin = sceneList.find(scene.guid());
            if (twin != null && twin.host == null && twin.guid().equals(scene.guid())) {
                replaced.addAll(sceneList.withSubscenes(twin));
            }
        }
        List<LoadedScene> after = minus(before, replaced);
        after.addAll(arriving);
        return after;
    }

    private static List<LoadedScene> afterSwap(
            List<LoadedScene> before, List<LoadedScene> arriving, LoadSettings options) {
        List<LoadedScene> after = new ArrayList<>(arriving);
        Map<String, LoadedScene> replacing = byGuid(arriving);
        for (LoadedScene scene : before) {
            LoadedScene top = SceneList.topOf(scene);
            if (top.role == Scene.Role.ADDITIVE
                    && keepsAdditive(options, top.persistent)
                    && !replacing.containsKey(scene.guid())
                    && !replacing.containsKey(top.guid())) {
                after.add(scene);
            }
        }
        return after;
    }

    /** A scene that is loaded over itself goes on remembering its changes. Gives the state that the subject had. */
    private static Scene.State inheritFromReplaced(Leaving leaving, LoadedScene subject) {
        Scene.State state = Scene.State.ACTIVE;
        Map<String, LoadedScene> replacing = byGuid(leaving.arriving());
        for (LoadedScene old : leaving.scenes()) {
            LoadedScene fresh = replacing.get(old.guid());
            if (fresh != null && old.state != Scene.State.UNLOADED && !leaving.options().forgetsChanges) {
                fresh.remembered |= old.remembered;
                state = fresh == subject ? old.state : state;
            }
        }
        return state;
    }

    /** Drops one additive scene and its subscenes. */
    void unload(LoadedScene scene) {
        dropOnly(new Leaving(sceneList.withSubscenes(scene), List.of(), new LoadSettings(), null), null);
    }

    /** Drops everything, persistent entities and remembered changes too. */
    public void unloadAll() {
        sceneList.runner.asOneChange(() -> {
            int rounds = 0;
            // What hooks and listeners spawn meanwhile goes too, with its own hooks.
            do {
                dropOnly(
                        new Leaving(sceneList.all(), List.of(), LoadSettings.newGame(), null),
                        sceneList.nameless(new Owner("")));
                finishDeferred();
            } while (live.size() > 0 && ++rounds < MOST_ROUNDS_OF_EMPTYING);
        });
    }

    private void dropOnly(Leaving leaving, @Nullable LoadedScene newPrimary) {
        List<LoadedScene> before = sceneList.loaded();
        List<LoadedScene> released = drop(leaving, newPrimary);
        if (newPrimary == null) {
            clock.ensureTime();
        }
        ownership.adoptStrays();
        live.references.bind();
        released.forEach(carry::releaseAssets);
        if (!before.isEmpty()) {
            swapped.emit(new SceneSwap(List.copyOf(before), List.copyOf(sceneList.loaded())));
        }
    }

    /** Takes scenes out of the world, and gives them, for their assets to be released once the new ones hold theirs. */
    private List<LoadedScene> drop(Leaving leaving, @Nullable LoadedScene newPrimary) {
        List<LoadedScene> scenes = leaving.scenes();
        for (int at = scenes.size() - 1; at >= 0; at--) {
            if (scenes.get(at).state != Scene.State.UNLOADED) {
                unloading.emit(scenes.get(at));
            }
        }
        ownership.adoptStrays();
        Set<Owner> owners = new HashSet<>();
        for (LoadedScene scene : scenes) {
            owners.add(scene.owner());
        }
        RowSet carried = carry.select(leaving, owners);
        remember(leaving, carried);
        if (newPrimary != null) {
            // Listed at once, so that whatever a remove hook spawns has a scene.
            if (newPrimary.state == Scene.State.UNLOADED) {
                sceneList.departed.add(newPrimary);
            }
            live.setPrimary(newPrimary.owner());
        }
        if (scenes.isEmpty()) {
            return scenes;
        }
        pages.doom(owners, carried);
        try {
            pages.releaseDoomed();
        } finally {
            pages.drop(owners);
        }
        sceneList.setLoaded(minus(sceneList.loaded(), scenes));
        carry.settle(scenes);
        return scenes;
    }

    private void remember(Leaving leaving, RowSet carried) {
        if (leaving.options().forgetsChanges) {
            sceneList.remembered.clear();
            sceneList.origins.clear();
            return;
        }
        List<SnapshotFile.Part> memories = new ArrayList<>();
        for (LoadedScene scene : leaving.scenes()) {
            // Loading a scene over itself starts it afresh.
            if (scene.state != Scene.State.UNLOADED
                    && scene.willBeRemembered()
                    && leaving.arriving().stream().noneMatch(other -> isSameScene(scene, other))) {
                memories.add(memoryOf(scene, carried));
            }
        }
        for (SnapshotFile.Part memory : memories) {
            sceneList.remembered.put(memory);
        }
    }

    private SnapshotFile.Part memoryOf(LoadedScene scene, RowSet carried) {
        try {
            // Carried entities come back with the player, or not at all if they die on the way.
            return SnapshotParts.join(
                    SnapshotParts.describeMemory(scene, sceneList.loaded()),
                    new SceneWriter(live, project.migrations(), background.foregroundPool)
                            .remember(scene.document, entity -> !carried.contains(entity)));
        } catch (RuntimeException failure) {
            throw new Refused(scene, failure);
        }
    }

    /** Under two paths, one guid is either a scene that has moved or a copy beside its original. */
    private boolean isSameScene(LoadedScene old, LoadedScene fresh) {
        return old.guid().equals(fresh.guid())
                && (old.path().equals(fresh.path())
                        || !old.guid()
                                .equals(SceneHeader.guidAt(project.manifest().source(), old.path())));
    }

    private static Map<String, LoadedScene> byGuid(List<LoadedScene> scenes) {
        Map<String, LoadedScene> found = new HashMap<>();
        for (LoadedScene scene : scenes) {
            found.put(scene.guid(), scene);
        }
        return found;
    }

    private static List<LoadedScene> minus(List<LoadedScene> scenes, List<LoadedScene> others) {
        List<LoadedScene> rest = new ArrayList<>(scenes);
        if (others.size() == 1) {
            // Hashing would touch every scene.
            rest.remove(others.get(0));
        } else if (!others.isEmpty()) {
            rest.removeAll(new HashSet<>(others));
        }
        return rest;
    }

    private void enlist(Staging staging, List<LoadedScene> after) {
        for (Staging.PlannedScene planned : staging.plan) {
            LoadedScene scene = planned.scene();
            Scene.Role role = planned.role();
            sceneList.departed.remove(scene);
            if (role == null) {
                sceneList.departed.add(scene);
                continue;
            }
            scene.remembered |= sceneList.remembersLevels && role == Scene.Role.PRIMARY;
            scene.role = role;
            scene.host = planned.host();
            if (scene.host != null) {
                scene.host.hasHosted = true;
            }
            scene.locked = planned.locked();
            if (scene.state == Scene.State.UNLOADED) {
                scene.state = planned.state();
            }
            sceneList.remembered.remove(scene.guid(), scene.memoryPath);
        }
        sceneList.setLoaded(after);
    }
}
