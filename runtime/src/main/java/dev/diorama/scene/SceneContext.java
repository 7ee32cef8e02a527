package dev.diorama.scene;

import dev.diorama.asset.Assets;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.Inbox;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.workers.WorkerPool;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** What the parts of one scene manager share. */
final class SceneContext {
    final ProjectContext project;
    final ProblemListener problems;
    final Executor workers;
    final Inbox inbox = new Inbox();
    final World world;
    final Storage storage;
    final SceneGraph graph;
    final Assets assets;
    final SceneList sceneList;
    /** For work that the game thread does or waits for: every core. */
    final WorkerPool foregroundPool;

    /** For work on a worker: every core but the game's, and that one too while the game is blocked. */
    final WorkerPool backgroundPool;

    volatile boolean gameIsBlocked;

    /** Whether a {@link SwapWarmup} has been started. */
    boolean warmedUp;

    /** From the moment that closing begins to empty the world. */
    boolean closed;

    /** Futures that nothing else would complete if the manager were closed. */
    private final List<CompletableFuture<?>> promised = new ArrayList<>();

    private int pruneAt = 16;

    @SuppressWarnings("NullAway") // The scene list is made last, from fields that are set by then.
    SceneContext(ProjectContext project, ProblemListener problems, Executor workers) {
        this.project = project;
        this.problems = problems;
        this.workers = workers;
        int otherCores = Runtime.getRuntime().availableProcessors() - 1;
        this.foregroundPool = new WorkerPool(workers, () -> otherCores);
        this.backgroundPool = new WorkerPool(workers, () -> gameIsBlocked ? otherCores : Math.max(0, otherCores - 1));
        this.world = new World(project.traits(), problems);
        this.storage = Facades.inside(world);
        this.graph = SceneGraph.of(world);
        this.assets = new Assets(project.manifest(), workers, inbox::wake, problems);
        this.sceneList = new SceneList(this);
    }

    /** Runs a game's callback in the middle of work that must go on whatever it does. False if it threw. */
    boolean guard(String what, Runnable callback) {
        try {
            callback.run();
            return true;
        } catch (Throwable failure) {
            problems.report(Problem.error("listener-failed", Place.NOWHERE, what + " threw " + failure), failure);
            return false;
        }
    }

    /** Runs all deferred work, past any that throws. */
    void finishDeferred() {
        boolean finished = false;
        while (!finished) {
            finished = guard("Deferred work", world::runDeferred);
        }
    }

    /** Runs work now, or when the swap, hook or destruction that is under way is over. */
    void whenSettled(Runnable work) {
        storage.hooks.runner.whenSettled(work);
    }

    void asOneChange(Runnable steps) {
        storage.hooks.runner.asOneChange(steps);
    }

    /** A future that closing cancels, unless it is done by then. */
    <T> CompletableFuture<T> promise() {
        CompletableFuture<T> future = new CompletableFuture<>();
        if (closed) {
            future.cancel(false);
        } else if (promised.size() >= pruneAt) {
            promised.removeIf(CompletableFuture::isDone);
            pruneAt = Math.max(16, 2 * promised.size());
        }
        promised.add(future);
        return future;
    }

    void cancelPromises() {
        List.copyOf(promised).forEach(future -> future.cancel(false));
        promised.clear();
    }

    /** Fails a future. If nothing waits on it the failure is reported instead, so that it never goes unseen. */
    void fail(CompletableFuture<?> future, Throwable failure) {
        boolean unheard = future.getNumberOfDependents() == 0;
        if (future.completeExceptionally(failure) && unheard && !future.isCancelled()) {
            if (failure instanceof ProblemException refusal) {
                problems.report(refusal.problem());
            } else {
                problems.report(
                        Problem.error("load-failed", Place.NOWHERE, "Background work threw " + failure), failure);
            }
        }
    }
}
