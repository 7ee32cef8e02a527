package dev.diorama.scene;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Writes saves one after another. Its thread is no daemon, so a save under way finishes even if the game just exits. */
final class SaveQueue {
    private final Executor thread =
            new ThreadPoolExecutor(0, 1, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread saver = new Thread(task, "diorama-save");
                saver.setDaemon(false);
                return saver;
            });

    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    /** The work reports its own outcome, and throws nothing. */
    void submit(Runnable work) {
        last = CompletableFuture.runAsync(work, thread);
    }

    /** Completes when every save so far has been written or has failed. */
    CompletableFuture<?> pending() {
        return last;
    }
}
