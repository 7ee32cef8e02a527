package dev.diorama.internal.workers;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that workers may do in any order and that the caller takes back in theirs. The caller does whichever no helper
 * has begun, so a busy or stopped executor holds nothing up.
 *
 * @param <T> a task, which keeps its own result
 */
public final class Batches<T extends Runnable> implements AutoCloseable {
    private final WorkerPool pool;
    private final Deque<Batch> open = new ArrayDeque<>();

    public Batches(WorkerPool pool) {
        this.pool = pool;
    }

    private final class Batch implements Runnable {
        final T task;
        final AtomicBoolean begun = new AtomicBoolean();
        final CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();

        Batch(T task) {
            this.task = task;
        }

        @Override
        public void run() {
            if (begun.compareAndSet(false, true)) {
                try {
                    task.run();
                    outcome.complete(null);
                } catch (RuntimeException | Error failure) {
                    outcome.complete(failure);
                }
            }
        }
    }

    public void add(T task) {
        Batch batch = new Batch(task);
        open.add(batch);
        if (pool.helpers().getAsInt() > 0) {
            try {
                pool.executor().execute(batch);
            } catch (RejectedExecutionException leftToTheCaller) {
                return;
            }
        }
    }

    /** Whether so few are open that a helper could run out of work. */
    public boolean wantsMore() {
        return open.size() <= 3 * pool.helpers().getAsInt();
    }

    public boolean isEmpty() {
        return open.isEmpty();
    }

    /** Finishes the oldest task and gives it, or throws what it threw. */
    public T takeOldest() {
        Batch oldest = open.element();
        for (Batch batch : open) {
            if (!oldest.outcome.isDone()) {
                batch.run();
            }
        }
        Throwable failure = open.remove().outcome.join();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return oldest.task;
    }

    /** Calls off the open tasks, and waits for those that have begun. */
    @Override
    public void close() {
        for (Batch batch : open) {
            if (!batch.begun.compareAndSet(false, true)) {
                var unused = batch.outcome.join();
            }
        }
        open.clear();
    }
}
