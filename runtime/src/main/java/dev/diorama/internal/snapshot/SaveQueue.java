package dev.diorama.internal.snapshot;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Writes saves one after another. Its thread is no daemon, so a save under way finishes even if the game just exits. */
public final class SaveQueue {
    private final Executor thread =
            new ThreadPoolExecutor(0, 1, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread saver = new Thread(task, "diorama-save");
                saver.setDaemon(false);
                return saver;
            });

    /** By file: the hash of the last content that was found to load. */
    public final Map<Path, UUID> soundFiles = new HashMap<>();

    /** Saves that wait for the first load. Each tells whether it has been dealt with. */
    private final List<BooleanSupplier> waiting = new ArrayList<>();

    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    public <T> CompletableFuture<T> submit(Supplier<T> work) {
        CompletableFuture<T> done = CompletableFuture.supplyAsync(work, thread);
        last = done.handle((value, failure) -> true);
        return done;
    }

    public void await(BooleanSupplier attempt) {
        waiting.add(attempt);
    }

    public boolean anyWaiting() {
        return !waiting.isEmpty();
    }

    public void retryWaiting() {
        while (!waiting.isEmpty() && waiting.get(0).getAsBoolean()) {
            waiting.remove(0);
        }
    }

    /** Completes when every save so far has been written or has failed. */
    public CompletableFuture<?> pending() {
        return last;
    }
}
