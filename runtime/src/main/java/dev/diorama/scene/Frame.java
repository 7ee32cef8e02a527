package dev.diorama.scene;

import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Loads;
import dev.diorama.internal.loading.Swapper;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SaveQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The order of a frame, and the same work without systems for a caller that blocks. */
final class Frame {
    private final SceneList sceneList;
    private final Background background;
    private final Loads loads;
    private final Swapper swapper;
    private final Overlay overlay;
    private final Systems systems;
    private final Streaming streaming;
    private final SaveQueue saves;
    private final long uploadNanos;
    private boolean running;

    Frame(
            SceneList sceneList,
            Background background,
            Loads loads,
            Swapper swapper,
            Overlay overlay,
            Systems systems,
            Streaming streaming,
            SaveQueue saves,
            long uploadNanos) {
        this.saves = saves;
        this.sceneList = sceneList;
        this.background = background;
        this.loads = loads;
        this.swapper = swapper;
        this.overlay = overlay;
        this.systems = systems;
        this.streaming = streaming;
        this.uploadNanos = uploadNanos;
    }

    void run(float seconds) {
        if (!(seconds >= 0) || Float.isInfinite(seconds)) {
            throw new IllegalArgumentException("A frame cannot last " + seconds + " seconds.");
        }
        enter("update");
        try {
            takeNews(seconds, uploadNanos);
            systems.run(seconds);
            sceneList.graph.propagate();
            streaming.update(seconds);
            sceneList.runner.throwIfDue();
        } finally {
            running = false;
        }
    }

    private void takeNews(float seconds, long budgetNanos) {
        sceneList.runner.beginFinishing();
        try {
            takeEach(seconds, budgetNanos);
        } finally {
            sceneList.runner.endFinishing();
        }
    }

    private void takeEach(float seconds, long budgetNanos) {
        sceneList.world.runDeferred();
        swapper.sweep();
        background.inbox.drain();
        sceneList.assets.update(budgetNanos);
        overlay.update(seconds);
        loads.update();
        sceneList.world.runDeferred();
        saves.retryWaiting();
        sceneList.storage.rawHandles.report(sceneList.storage.problems);
    }

    /** Ends everything, whatever the game's code throws on the way. */
    void close() {
        loads.close();
        // The world is still whole here, so a save that this work asks for is taken.
        background.inbox.drain();
        overlay.update(Float.MAX_VALUE);
        swapper.finishDeferred();
        background.closed = true;
        saves.retryWaiting();
        saves.pending().join();
        background.inbox.drain();
        sceneList.storage.rawHandles.report(sceneList.storage.problems);
        swapper.unloadAll();
        background.cancelPromises();
        sceneList.runner.guard("Freeing assets", sceneList.assets::close);
        background.inbox.drain();
    }

    <T> T await(CompletableFuture<T> future) {
        enter("Blocking on a load or a save");
        background.gameIsBlocked = true;
        try {
            var unused = future.whenComplete((value, failure) -> background.inbox.wake());
            // Nobody is drawing, so a fade takes no time.
            for (takeNews(Float.MAX_VALUE, Long.MAX_VALUE);
                    !future.isDone();
                    takeNews(Float.MAX_VALUE, Long.MAX_VALUE)) {
                if (!overlay.isClearing()) {
                    background.inbox.awaitNews();
                }
            }
            sceneList.assets.update(Long.MAX_VALUE);
            return future.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            future.cancel(false);
            throw new CancellationException("The thread was interrupted while it waited.");
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        } finally {
            background.gameIsBlocked = false;
            running = false;
        }
    }

    /** Does something that moves whole pages, outside a frame. */
    void between(String what, Runnable work) {
        enter(what);
        try {
            sceneList.runner.finishing(work);
        } finally {
            running = false;
        }
    }

    private void enter(String what) {
        if (running || sceneList.storage.isBusy()) {
            throw new IllegalStateException(
                    what + " cannot run inside a system, loop, hook or listener. From there, use"
                            + " load, switchTo or unload, which take effect at the start of a later frame, and attach to a future instead of waiting for it.");
        }
        running = true;
    }
}
