package dev.diorama.internal.loading;

import dev.diorama.internal.workers.WorkerPool;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** A manager's work on other threads, and the futures and the inbox through which it comes back to the game thread. */
public final class Background {
    public final Executor workers;
    public final Inbox inbox = new Inbox();

    /** For work that the game thread does or waits for: every core. */
    public final WorkerPool foregroundPool;

    /** For work on a worker: every core but the game's, and that one too while the game is blocked. */
    public final WorkerPool backgroundPool;

    public volatile boolean gameIsBlocked;

    /** From the moment that closing begins to empty the world. */
    public boolean closed;

    private final ProblemListener problems;

    /** Futures that nothing else would complete if the manager were closed. */
    private final List<CompletableFuture<?>> promised = new ArrayList<>();

    private int pruneAt = 16;

    public Background(Executor workers, ProblemListener problems) {
        this.problems = problems;
        this.workers = workers;
        int otherCores = Runtime.getRuntime().availableProcessors() - 1;
        this.foregroundPool = new WorkerPool(workers, () -> otherCores);
        this.backgroundPool = new WorkerPool(workers, () -> gameIsBlocked ? otherCores : Math.max(0, otherCores - 1));
    }

    /** A future that closing cancels, unless it is done by then. */
    public <T> CompletableFuture<T> promise() {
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

    public void cancelPromises() {
        List.copyOf(promised).forEach(future -> future.cancel(false));
        promised.clear();
    }

    /** Fails a future. If nothing waits on it the failure is reported instead, so that it never goes unseen. */
    public void fail(CompletableFuture<?> future, Throwable failure) {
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
