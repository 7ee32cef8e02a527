package dev.diorama.scene;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Writes saves one after another. Its thread is no daemon, so a save under way finishes even if the game just exits. */
final class SaveQueue {
    private final Executor thread =
            new ThreadPoolExecutor(0, 1, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread saver = new Thread(task, "diorama-save");
                saver.setDaemon(false);
                return saver;
            });

    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    <T> CompletableFuture<T> submit(Supplier<T> work) {
        CompletableFuture<T> done = CompletableFuture.supplyAsync(work, thread);
        last = done.handle((value, failure) -> true);
        return done;
    }

    /** Completes when every save so far has been written or has failed. */
    CompletableFuture<?> pending() {
        return last;
    }
}
