package dev.diorama.tools.live;

import dev.diorama.scene.SceneManager;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Work that other threads wait for the game thread to do. Each either runs or is refused, never both. */
@SuppressWarnings("CollectionUndefinedEquality") // Calls are told apart by identity.
final class GameCalls {
    static final Duration PATIENCE = Duration.ofSeconds(5);

    private final SceneManager scenes;
    /** Whoever takes a call out of here decides its outcome. */
    private final Set<CompletableFuture<?>> waiting = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    GameCalls(SceneManager scenes) {
        this.scenes = scenes;
    }

    <T> T call(Callable<T> work) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        waiting.add(outcome);
        if (closed) {
            close();
        }
        scenes.post(() -> {
            if (waiting.remove(outcome)) {
                run(work, outcome);
            }
        });
        if (!isDoneInTime(outcome) && waiting.remove(outcome)) {
            throw new Refusal(
                    504,
                    "The game began no frame within " + PATIENCE.toSeconds()
                            + " seconds. It may be stopped at a breakpoint, or not be calling update.");
        }
        try {
            return outcome.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    private static <T> void run(Callable<T> work, CompletableFuture<T> outcome) {
        try {
            outcome.complete(work.call());
        } catch (Exception | Error failure) {
            // A request that is too much for the heap or the stack must fail alone, and not take the game with it.
            outcome.completeExceptionally(failure);
        }
    }

    static boolean isDoneInTime(CompletableFuture<?> future) {
        return future.handle((value, failure) -> true)
                .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    void close() {
        closed = true;
        for (CompletableFuture<?> outcome : List.copyOf(waiting)) {
            if (waiting.remove(outcome)) {
                outcome.completeExceptionally(new Refusal(503, "The server is stopping."));
            }
        }
    }
}
