package dev.diorama.tools.cave;

import dev.diorama.tools.live.SceneLock;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Stages a race for a scene's file. */
public final class Turns {
    private Turns() {}

    /** Starts {@code rival} while a mutation has the turn, which writes once the rival waits or has ended. */
    public static <T> T race(Path scene, Callable<T> rival, Runnable mutation) throws Exception {
        FutureTask<T> outcome = new FutureTask<>(rival);
        return SceneLock.holding(scene, () -> {
                    Thread thread = new Thread(outcome);
                    thread.start();
                    while (thread.isAlive() && thread.getState() != Thread.State.BLOCKED) {
                        Thread.onSpinWait();
                    }
                    mutation.run();
                    return outcome;
                })
                .get();
    }
}
