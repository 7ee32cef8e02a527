package dev.diorama.internal.loading;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Work that other threads hand to the game thread, and the bell that wakes it when it is blocked on a load. */
public final class Inbox {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Semaphore bell = new Semaphore(0);

    public void post(Runnable task) {
        tasks.add(task);
        wake();
    }

    /** Hands a future's outcome to the game thread, with the failure unwrapped. */
    public <T> void whenDone(CompletableFuture<T> future, BiConsumer<T, @Nullable Throwable> action) {
        var unused = future.whenComplete((value, failure) -> post(() -> action.accept(value, unwrap(failure))));
    }

    public static @Nullable Throwable unwrap(@Nullable Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    public void wake() {
        bell.release();
    }

    public void drain() {
        bell.drainPermits();
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    /** Blocks until there has been news since the last drain. */
    public void awaitNews() throws InterruptedException {
        bell.acquire();
    }
}
