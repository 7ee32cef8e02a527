package dev.diorama.scene;

import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Inbox;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The colour that a game draws over everything during a {@link Fade}. */
public final class Overlay {
    private record Running(Fade fade, CompletableFuture<?> work, CompletableFuture<?> result, Runnable finish) {}

    private final SceneList sceneList;
    private final Background background;
    private @Nullable Running running;
    private int rgb;
    private float opacity;

    Overlay(SceneList sceneList, Background background) {
        this.sceneList = sceneList;
        this.background = background;
    }

    /** The colour, as 0xRRGGBB. */
    public int rgb() {
        return rgb;
    }

    /** From 0, when there is nothing to draw, to 1. */
    public float opacity() {
        return opacity;
    }

    /** Whether a fade is under way. */
    public boolean isTransitioning() {
        return running != null;
    }

    /** Whether a request must be ignored because of a fade, which is reported. */
    boolean blocks(String request) {
        if (running != null) {
            sceneList.storage.problems.report(Problem.warning(
                    "transition-in-progress", Place.NOWHERE, request + " is ignored, since a fade is under way."));
        }
        return running != null;
    }

    static <T> CompletableFuture<T> ignored() {
        CompletableFuture<T> future = new CompletableFuture<>();
        future.cancel(false);
        return future;
    }

    /** Starts work that may take effect once its gate says that the screen is covered. */
    <T> CompletableFuture<T> run(Fade fade, Function<BooleanSupplier, CompletableFuture<T>> start) {
        CompletableFuture<T> work = start.apply(() -> opacity == 1);
        CompletableFuture<T> result = background.promise();
        // Waiting on the work also keeps its failure from being reported twice.
        CompletableFuture<@Nullable Throwable> outcome = work.handle((value, failure) -> Inbox.unwrap(failure));
        running = new Running(fade, work, result, () -> {
            Throwable failure = outcome.join();
            if (failure == null) {
                sceneList.runner.guard("A fade's completion callback", fade.onComplete());
                result.complete(work.join());
            } else {
                background.fail(result, failure);
            }
        });
        rgb = fade.rgb();
        sceneList.runner.guard("A fade's start callback", fade.onStart());
        return result;
    }

    /** Runs before loads commit, so that the frame of the swap is drawn fully covered. */
    void update(float seconds) {
        Running current = running;
        if (current == null) {
            return;
        }
        if (current.result().isDone()) {
            current.work().cancel(false);
        }
        float half = current.fade().seconds() / 2;
        float change = half == 0 ? 1 : seconds / half;
        opacity = Math.max(0, Math.min(1, current.work().isDone() ? opacity - change : opacity + change));
        if (opacity == 0 && current.work().isDone()) {
            running = null;
            current.finish().run();
        }
    }

    /** Whether time alone would move the fade on. */
    boolean isClearing() {
        return running != null && running.work().isDone();
    }
}
