package dev.diorama.internal.loading;

import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Baseline;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.scene.LoadResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One request to load, from its start on a worker until the game thread takes or drops what that built. */
public final class Load {
    private static final int ENTITIES_THAT_FLUSH_CACHES = 5000;

    final String address;
    final boolean additive;
    final LoadSettings options;
    public final CompletableFuture<LoadResult> future = new CompletableFuture<>();
    /** Scenes that were unloaded meanwhile, under addresses that may turn out to be this one's. */
    final List<String> overtakenBy = new ArrayList<>();

    /** The primary load that was under way when this additive one was asked for, and so goes first. */
    @Nullable
    Load after;

    /** The scenes that were loaded when the work last started. */
    List<LoadedScene> residents = List.of();

    private boolean committed;
    private BooleanSupplier mayCommit = () -> true;

    private final SceneList sceneList;
    private final Background background;
    private final Stagings stagings;
    /** Called on the game thread, to give the worker's job a view of the world as it is then. */
    private final Supplier<Consumer<Staging>> job;

    private @Nullable Attempt attempt;
    private int reportedLoaded;
    private int reportedTotal;

    private record Attempt(Staging staging, CompletableFuture<Void> built, AtomicBoolean abandoned) {}

    Load(
            SceneList sceneList,
            Background background,
            Stagings stagings,
            String address,
            boolean additive,
            LoadSettings options,
            Supplier<Consumer<Staging>> job) {
        this.sceneList = sceneList;
        this.background = background;
        this.stagings = stagings;
        this.address = address;
        this.additive = additive;
        this.options = options;
        this.job = job;
    }

    /** Holds the swap back until a fade has covered the screen. */
    public CompletableFuture<LoadResult> gatedBy(BooleanSupplier covered) {
        mayCommit = covered;
        return future;
    }

    /** Starts the work, or starts it again. */
    void start() {
        abandon();
        AtomicBoolean abandoned = new AtomicBoolean();
        Runnable checkpoint = () -> {
            if (abandoned.get() || future.isDone()) {
                throw new CancellationException();
            }
        };
        Staging staging = stagings.besideLive(checkpoint);
        Consumer<Staging> work = job.get();
        List<LoadedScene> residents = sceneList.loaded();
        this.residents = residents;
        List<LoadedScene> withTables =
                sceneList.storage.guids.scenes.stream().map(sceneList::of).collect(Collectors.toList());
        // Not during the first load, which no frame is waiting on.
        boolean isFirstSwap = !options.isWarmup && !residents.isEmpty() && stagings.claimWarmup();
        Thread game = Thread.currentThread();
        List<Baseline> baselines = new ArrayList<>();
        CompletableFuture<Void> built = new CompletableFuture<>();
        Runnable build = () -> {
            checkpoint.run();
            work.accept(staging);
            staging.assemble();
            checkpoint.run();
            staging.prepare(likelyToStay(withTables, staging));
            boolean framesGoOn = !background.gameIsBlocked && !game.equals(Thread.currentThread());
            if (isFirstSwap || (framesGoOn && staging.storage.size() > ENTITIES_THAT_FLUSH_CACHES)) {
                SwapWarmup.run();
            }
            baselines.addAll(staging.baselines());
        };
        background.workers.execute(() -> {
            try {
                build.run();
                built.complete(null);
            } catch (Throwable failure) {
                built.completeExceptionally(failure);
            }
            // Only now, so that the swap does not wait for it.
            baselines.forEach(Baseline::compact);
        });
        var unused = built.whenComplete((nothing, failure) -> background.inbox.wake());
        attempt = new Attempt(staging, built, abandoned);
    }

    /** The scenes whose guids are worth comparing with ahead of the swap, which compares with any others. */
    private List<Owner> likelyToStay(List<LoadedScene> residents, Staging staging) {
        return residents.stream()
                .filter(scene -> additive
                        || scene.persistent
                        || staging.plan.stream().anyMatch(planned -> planned.scene() == scene))
                .map(LoadedScene::owner)
                .collect(Collectors.toList());
    }

    /** Stops the worker, and frees what it has built as soon as it has stopped. */
    void abandon() {
        Attempt current = attempt;
        attempt = null;
        if (current != null) {
            current.abandoned().set(true);
            var unused = current.built()
                    .whenComplete((nothing, failure) -> current.staging().discard());
        }
    }

    /** Reports progress and failure, and gives the staging once there is nothing left to wait for. */
    @Nullable
    Staging poll() {
        Attempt current = attempt;
        if (current == null) {
            return null;
        }
        // Asked first, so that the progress below is final whenever this is true.
        boolean ready = current.built().isDone()
                && (current.built().isCompletedExceptionally()
                        || current.staging().isReady());
        reportProgress(current.staging());
        if (ready && current.built().isCompletedExceptionally()) {
            Throwable failure = current.built()
                    .handle((nothing, thrown) -> Inbox.unwrap(thrown))
                    .join();
            abandon();
            background.fail(future, Objects.requireNonNull(failure));
        }
        return ready
                        && !current.abandoned().get()
                        && !future.isDone()
                        && !isWaitingItsTurn()
                        && mayCommit.getAsBoolean()
                ? current.staging()
                : null;
    }

    private void reportProgress(Staging staging) {
        int loaded = staging.loaded.get();
        int total = staging.total.get();
        if (loaded != reportedLoaded || total != reportedTotal) {
            reportedLoaded = loaded;
            reportedTotal = total;
            sceneList.runner.guard("A progress listener", () -> options.progress.report(loaded, total));
        }
    }

    /** The staging now belongs to the world. */
    void handOver() {
        attempt = null;
        committed = true;
    }

    /** Whether anything can still change its outcome. */
    boolean isPending() {
        return !committed && !future.isDone();
    }

    boolean isWaitingItsTurn() {
        return after != null && after.isPending();
    }
}
