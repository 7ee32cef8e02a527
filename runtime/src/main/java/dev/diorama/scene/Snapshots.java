package dev.diorama.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.core.Time;
import dev.diorama.core.TimeRef;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Load;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.loading.Loads;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.saving.ColumnRestoration;
import dev.diorama.internal.saving.Restoration;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.Ownership;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Merge;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.world.Difference;
import dev.diorama.world.Signal;
import dev.diorama.world.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes and restores snapshots of every loaded scene. Each way of restoring is all or nothing: the snapshot is read
 * whole before the world is touched. {@code Transient} entities are neither taken nor touched by {@link #apply}.
 */
public final class Snapshots {
    /** What {@link #load} does with the game's systems. */
    public enum Lifecycle {
        /** They run again, if they were paused. */
        RESTART,
        /** They are paused, as an editor wants. */
        STAY_PAUSED
    }

    final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private final Stagings stagings;
    private final Loads loads;
    private final Overlay overlay;
    private final Systems systems;
    private final Clock clock;
    private final Ownership ownership;
    private final Signal<World> beforeCapture;
    private final Signal<World> afterRestore;

    Snapshots(
            ProjectContext project,
            SceneList sceneList,
            Background background,
            Stagings stagings,
            Loads loads,
            Overlay overlay,
            Systems systems,
            Clock clock,
            Ownership ownership) {
        this.ownership = ownership;
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.stagings = stagings;
        this.loads = loads;
        this.overlay = overlay;
        this.systems = systems;
        this.clock = clock;
        this.beforeCapture = new Signal<>(sceneList.world);
        this.afterRestore = new Signal<>(sceneList.world);
    }

    /** Fires before each snapshot and save game: the moment to copy a physics engine's state into traits. */
    public Signal<World> beforeCapture() {
        return beforeCapture;
    }

    /** Fires after each restore and its add hooks: the moment to copy traits back into a physics engine. */
    public Signal<World> afterRestore() {
        return afterRestore;
    }

    /**
     * The whole world, with the clock and the remembered changes of unloaded scenes. Inside a swap, a hook or a
     * destruction, the snapshot is taken when that is over, and cannot be read before.
     */
    public Snapshot take() {
        return capture(null);
    }

    /** Part of the world. */
    public Snapshot take(SnapshotFilter filter) {
        return capture(filter);
    }

    private Snapshot capture(@Nullable SnapshotFilter filter) {
        Snapshot snapshot = new Snapshot();
        if (sceneList.runner.isSettled()) {
            snapshot.fill(copyNow(filter));
            return snapshot;
        }
        sceneList.runner.whenSettled(() -> {
            try {
                snapshot.fill(copyNow(filter));
            } catch (RuntimeException | Error failure) {
                snapshot.fill(() -> {
                    throw failure;
                });
            }
        });
        return snapshot;
    }

    private Capture copyNow(@Nullable SnapshotFilter filter) {
        beforeCapture.emit(sceneList.world);
        return new Capture(
                project, sceneList, background, clockState(), filter == null ? null : Facades.inside(filter));
    }

    /** Makes the snapshot's entities that are missing and updates those that are there. It removes nothing. */
    public Map<String, Long> deserialize(Snapshot snapshot) {
        if (sceneList.storage.hasDying()) {
            throw new IllegalStateException(
                    "deserialize cannot run while entities are being destroyed or unloaded, since"
                            + " it would update them and they would still go. Wrap it in World.defer.");
        }
        Map<String, Long> entities = new LinkedHashMap<>();
        merge(snapshot, null, false, merged -> entities.putAll(merged.entities()));
        return entities;
    }

    /**
     * Makes the world's entities what the snapshot has. Those that stay keep their handles and runtime-only fields, and
     * only traits that differ are marked as changed. A loaded scene that the snapshot lacks is left alone. A whole
     * snapshot also brings back the clock and the remembered changes. From the remove hook of an entity that is being
     * destroyed, it takes effect once that entity is gone.
     */
    public void apply(Snapshot snapshot) {
        applyOnceNothingIsDying(snapshot, entity -> true, true);
    }

    /** As {@link #apply}, but destroys only entities that pass the test, such as those that a server owns. */
    public void apply(Snapshot snapshot, LongPredicate managed) {
        applyOnceNothingIsDying(snapshot, managed, false);
    }

    private void applyOnceNothingIsDying(Snapshot snapshot, LongPredicate managed, boolean everything) {
        Runnable apply = () -> merge(snapshot, managed, everything, merged -> {});
        if (sceneList.storage.hasDying()) {
            sceneList.runner.whenSettled(() -> sceneList.runner.guard("Applying a snapshot", apply));
        } else {
            apply.run();
        }
    }

    private void merge(Snapshot snapshot, @Nullable LongPredicate managed, boolean everything, Consumer<Merge> then) {
        synchronized (snapshot) {
            Supplier<Merge> restoration = prepare(snapshot, managed, everything);
            sceneList.runner.asOneChange(() -> {
                then.accept(restoration.get());
                afterRestore.emit(sceneList.world);
            });
        }
    }

    private Supplier<Merge> prepare(Snapshot snapshot, @Nullable LongPredicate managed, boolean everything) {
        Capture capture = snapshot.capture();
        if (capture != null && ColumnRestoration.fits(capture, sceneList)) {
            return () -> ColumnRestoration.run(
                    capture, background, clock, managed, everything ? () -> restoreClock(capture.header) : null);
        }
        SnapshotFile file = snapshot.file();
        Restoration restoration =
                new Restoration(project, sceneList, background, stagings, ownership, file, managed, everything);
        return () -> restoration.run(clock, () -> restoreClock(file.header()));
    }

    /** Replaces everything with the snapshot's scenes, as a load does: in the background, then in one swap. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(Snapshot snapshot) {
        return load(snapshot, Lifecycle.RESTART);
    }

    /** As {@link #load(Snapshot)}, with a say in whether the systems run afterwards. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(Snapshot snapshot, Lifecycle lifecycle) {
        return overlay.blocks("Loading a snapshot")
                ? Overlay.ignored()
                : start(() -> snapshot::file, lifecycle, false).future;
    }

    /** {@code source} runs on the game thread as the load starts, and what it gives runs on the worker. */
    Load start(Supplier<Supplier<SnapshotFile>> source, Lifecycle lifecycle, boolean isSave) {
        LoadSettings options = LoadSettings.newGame();
        options.arrival = scene -> {
            systems.setPaused(lifecycle == Lifecycle.STAY_PAUSED);
            afterRestore.emit(sceneList.world);
        };
        return loads.replacing("", options, () -> {
            Supplier<SnapshotFile> file = source.get();
            return staging -> SnapshotParts.stageForLoad(file.get(), staging, stagings, isSave);
        });
    }

    /**
     * The first entity and field in which two snapshots differ, as when two players' checksums do; null if there is none.
     * It looks at what {@link World#checksum} does.
     */
    public @Nullable Difference firstDifference(Snapshot one, Snapshot other) {
        return read(one).firstDifference(read(other));
    }

    private World read(Snapshot snapshot) {
        Staging staging = stagings.scratch();
        SnapshotParts.stage(snapshot.file(), staging);
        staging.assemble();
        return staging.world;
    }

    /** Reads a snapshot as a load would, into nothing, and throws what that would fail with. */
    void check(SnapshotFile file) {
        SnapshotParts.stage(file, stagings.scratch());
    }

    /** Time is runtime-only in a scene, but a game that is loaded must go on exactly as it would have. */
    private ObjectNode clockState() {
        ObjectNode state = JsonTrees.object();
        long entity = sceneList.world.findSingleton(Time.class);
        if (entity != World.NONE) {
            Time time = sceneList.world.get(entity, Time.class);
            state.set("elapsed", JsonTrees.number(time.elapsed()));
            state.set("frame", JsonTrees.number(time.frame()));
            state.set("smoothedDelta", JsonTrees.number(time.smoothedDelta()));
            state.set("smoothedElapsed", JsonTrees.number(time.smoothedElapsed()));
            state.set("timeScale", JsonTrees.number(time.timeScale()));
        }
        ObjectNode backlogs = state.putObject("backlogs");
        systems.groups.forEach(group -> backlogs.set(group.name, JsonTrees.number(group.backlog)));
        return state;
    }

    /** Puts back what a snapshot holds besides its loaded scenes. */
    void restoreRest(SnapshotFile file) {
        file.parts().stream().filter(SnapshotParts::isRemembered).forEach(sceneList.remembered::put);
        sceneList.origins.addAll(file.header().path(Capture.ORIGINS));
        sceneList.storage.spawner.skipTo(file.nextOrder());

        restoreClock(file.header());
    }

    private void restoreClock(JsonNode header) {
        JsonNode state = header.path("clock");
        TimeRef time = TimeRef.of(sceneList.world);
        time.elapsed(state.path("elapsed").doubleValue())
                .frame(state.path("frame").longValue())
                .smoothedDelta(state.path("smoothedDelta").floatValue())
                .smoothedElapsed(state.path("smoothedElapsed").doubleValue());
        if (state.path("timeScale").isNumber()) {
            time.timeScale(state.get("timeScale").floatValue());
        }
        for (SystemGroup group : systems.groups) {
            double backlog = state.path("backlogs").path(group.name).doubleValue();
            group.backlog = Double.isFinite(backlog) ? Math.max(0, backlog) : 0;
        }
    }
}
