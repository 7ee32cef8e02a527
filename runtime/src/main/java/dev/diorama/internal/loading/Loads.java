package dev.diorama.internal.loading;

import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.MissingAssetsException;
import dev.diorama.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The loads and unloads under way, and which of them overtakes which. They take effect only in {@link #update}. */
public final class Loads {
    private record Unload(String address, BooleanSupplier mayCommit, CompletableFuture<Void> future) {}

    private final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private final Stagings stagings;
    private final Swapper swapper;
    private final List<Load> loads = new ArrayList<>();
    private final List<Unload> unloads = new ArrayList<>();
    private boolean closed;
    private int swaps;

    public Loads(
            ProjectContext project, SceneList sceneList, Background background, Stagings stagings, Swapper swapper) {
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.stagings = stagings;
        this.swapper = swapper;
    }

    public Load primary(String address, LoadSettings options) {
        return replacing(
                address, options, () -> new ChainStager(project, sceneList, stagings, address, options)::stagePrimary);
    }

    /** A load that will replace the whole chain. It cancels the one before it. */
    public Load replacing(String address, LoadSettings options, Supplier<Consumer<Staging>> job) {
        cancelIf(load -> !load.additive || load.isWaitingItsTurn());
        return start(new Load(sceneList, background, stagings, address, false, options, job));
    }

    public CompletableFuture<LoadResult> additive(String address, LoadSettings options) {
        LoadedScene resident = sceneList.find(address);
        // A swap that was asked for earlier would drop this scene, so the scene waits for it.
        Load swap = options.streamed || options.replacesResident
                ? null
                : loads.stream()
                        .filter(load -> !load.additive && load.isPending())
                        .filter(load -> !Swapper.keepsAdditive(
                                load.options, resident == null ? options.persistent : resident.persistent))
                        .findFirst()
                        .orElse(null);
        if (resident != null && swap == null && !options.replacesResident && !isUnloading(resident)) {
            return CompletableFuture.completedFuture(alreadyThere(resident));
        }
        cancelIf(load -> load.additive && load.address.equals(address));
        Load load = new Load(
                sceneList,
                background,
                stagings,
                address,
                true,
                options,
                () -> new ChainStager(project, sceneList, stagings, address, options)::stageAdditive);
        load.after = swap;
        return start(load).future;
    }

    private static LoadResult alreadyThere(LoadedScene scene) {
        return new LoadResult(scene, List.of(), List.of(), List.of());
    }

    public CompletableFuture<LoadResult> reload(LoadedScene scene, LoadSettings options) {
        requireAdditive(scene, "reloaded");
        return additive(scene.path(), options.with(changed -> {
            changed.replacesResident = true;
            changed.persistent |= scene.persistent;
        }));
    }

    private static void requireAdditive(LoadedScene scene, String action) {
        if (scene.role != Scene.Role.ADDITIVE) {
            throw new IllegalArgumentException("Only an additive scene can be " + action + " alone, and " + scene
                    + " is " + scene.role + ". Load a primary scene instead.");
        }
    }

    private boolean isUnloading(LoadedScene scene) {
        return unloads.stream().anyMatch(unload -> scene.isCalled(unload.address()));
    }

    private Load start(Load load) {
        if (closed) {
            throw new IllegalStateException("The scene manager is closed.");
        }
        sceneList.storage.history.forget();
        loads.add(load);
        // So that it sees the scenes as they end up, and comes after any save that was asked for before it.
        sceneList.runner.whenSettled(() -> {
            try {
                if (load.isPending()) {
                    load.start();
                }
            } catch (RuntimeException refusal) {
                background.fail(load.future, refusal);
            }
        });
        return load;
    }

    public CompletableFuture<Void> unload(String address, BooleanSupplier mayCommit) {
        LoadedScene scene = sceneList.find(address);
        if (scene != null) {
            requireAdditive(scene, "unloaded");
        }
        cancelIf(load -> load.additive && load.address.equals(address));
        loads.forEach(load -> load.overtakenBy.add(address));
        Unload unload = new Unload(address, mayCommit, background.promise());
        unloads.add(unload);
        if (scene != null) {
            sceneList.storage.history.forget();
        }
        background.inbox.wake();
        return unload.future();
    }

    public boolean isLoading() {
        return loads.stream().anyMatch(Load::isPending);
    }

    /** Whether a load that replaces the whole chain is on its way. */
    public boolean isReplacing() {
        return loads.stream().anyMatch(load -> !load.additive && load.isPending());
    }

    /** How many such loads have gone through. */
    public int swapCount() {
        return swaps;
    }

    /** Makes every load under way read its files again. */
    public void restartAll() {
        loads.stream().filter(Load::isPending).forEach(Load::start);
    }

    public void cancelAll() {
        cancelIf(load -> true);
    }

    public void close() {
        closed = true;
        cancelAll();
        List.copyOf(unloads).forEach(unload -> unload.future().cancel(false));
    }

    private void cancelIf(Predicate<Load> test) {
        List<Load> chosen = new ArrayList<>();
        for (Load load : loads) {
            if (load.isPending() && test.test(load)) {
                chosen.add(load);
            }
        }
        for (Load load : chosen) {
            load.abandon();
            load.future.cancel(false);
        }
    }

    public void update() {
        // By index, since listeners and futures may start more work meanwhile.
        for (int at = 0; at < unloads.size(); at++) {
            Unload unload = unloads.get(at);
            if (unload.future().isDone() || unload.mayCommit().getAsBoolean()) {
                unloads.remove(at--);
                commit(unload);
            }
        }
        for (int at = 0; at < loads.size(); at++) {
            Load load = loads.get(at);
            Staging staging = load.future.isDone() ? null : load.poll();
            if (staging != null) {
                commit(load, staging);
            }
            if (load.future.isDone()) {
                load.abandon();
                loads.remove(at--);
            }
        }
    }

    private void commit(Unload unload) {
        LoadedScene scene = sceneList.find(unload.address());
        if (!unload.future().isDone() && scene != null && scene.role == Scene.Role.ADDITIVE) {
            try {
                asOneSwap(() -> swapper.unload(scene));
            } catch (Swapper.Refused refusal) {
                background.fail(unload.future(), refusal);
            }
        }
        unload.future().complete(null);
    }

    /** No system runs before the work that hooks and listeners defer, so no save may be taken before it either. */
    private void asOneSwap(Runnable swap) {
        sceneList.runner.asOneChange(() -> {
            swap.run();
            swapper.finishDeferred();
        });
    }

    private void commit(Load load, Staging staging) {
        LoadedScene subject = Objects.requireNonNull(staging.subject);
        if (load.additive && !mayJoin(load, subject)) {
            return;
        }
        if (isOutdated(load, staging, subject)) {
            load.start();
            return;
        }
        List<MissingAsset> missing = staging.missingAssets();
        sceneList.runner.guard("A missing-assets callback", () -> load.options.missingAssets.accept(missing));
        if (load.options.abortsOnMissingAssets && !missing.isEmpty()) {
            load.abandon();
            background.fail(load.future, new MissingAssetsException(subject.path(), missing));
        }
        List<LoadResult> result = new ArrayList<>();
        try {
            asOneSwap(() -> {
                if (passesLastCall(load, staging)) {
                    result.add(new LoadResult(subject, swap(load, staging, missing), missing, staging.edits()));
                }
            });
        } catch (Swapper.Refused refusal) {
            staging.discard();
            background.fail(load.future, refusal);
        } catch (RuntimeException | Error failure) {
            // Nothing of the game's gets this far, but whoever waits must not wait for ever.
            load.future.completeExceptionally(failure);
            throw failure;
        }
        result.forEach(load.future::complete);
    }

    /** A callback may have cancelled or restarted the load. */
    private boolean passesLastCall(Load load, Staging staging) {
        if (!load.future.isDone()) {
            swapper.beforeSwap.emit(staging.world);
        }
        return !load.future.isDone() && load.poll() == staging;
    }

    private List<Problem> swap(Load load, Staging staging, List<MissingAsset> missing) {
        load.handOver();
        if (!load.additive) {
            swaps++;
            cancelIf(other -> other.additive
                    && other.after != load
                    && !Swapper.keepsAdditive(load.options, other.options.persistent));
        }
        return swapper.swap(staging, load.options, load.additive, missing);
    }

    /** Settles a load that turned out to be for a scene that has since been unloaded, or loaded under another address. */
    private boolean mayJoin(Load load, LoadedScene subject) {
        LoadedScene resident = sceneList.find(subject.guid());
        if (load.overtakenBy.stream().anyMatch(subject::isCalled)) {
            load.future.cancel(false);
        } else if (resident != null && !resident.path().equals(subject.path())) {
            background.fail(
                    load.future,
                    new ProblemException(
                            "duplicate-scene-id",
                            Place.of(subject.path()),
                            "The loaded scene " + resident.path() + " has the same id. Remove the copy's \"id\"."));
        } else if (resident != null && load.options.replacesResident && resident.role == Scene.Role.ADDITIVE) {
            return true;
        } else if (resident != null && !isUnloading(resident)) {
            load.future.complete(alreadyThere(resident));
        }
        return resident == null && !load.future.isDone();
    }

    /** Whether the world has moved on from what the worker took it to be. */
    private boolean isOutdated(Load load, Staging staging, LoadedScene subject) {
        for (Staging.PlannedScene planned : staging.plan) {
            boolean kept = staging.staged(planned.scene()) == null;
            LoadedScene twin = sceneList.find(planned.scene().guid());
            boolean clashes =
                    load.additive && twin != null && !SceneList.topOf(twin).isCalled(subject.path());
            boolean wasPlayedMeanwhile = twin != null && twin.willBeRemembered() && !load.residents.contains(twin);
            if (kept ? planned.scene().state == Scene.State.UNLOADED : clashes || wasPlayedMeanwhile) {
                return true;
            }
        }
        for (Map.Entry<String, List<SnapshotFile.Part>> used : staging.memoriesUsed.entrySet()) {
            List<SnapshotFile.Part> now = sceneList.remembered.of(used.getKey());
            if (!Objects.equals(now, used.getValue())) {
                return true;
            }
        }
        return false;
    }
}
