package dev.diorama.internal.workers;

import java.util.concurrent.Executor;
import java.util.function.IntSupplier;

/**
 * The threads that may help with a large scene. The result is the same however many do.
 *
 * @param helpers how many cores are free for it just now, besides the caller's
 */
public record WorkerPool(Executor executor, IntSupplier helpers) {
    public static final WorkerPool ALONE = new WorkerPool(Runnable::run, () -> 0);
}
