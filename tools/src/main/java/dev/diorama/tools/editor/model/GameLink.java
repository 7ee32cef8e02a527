package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetOwner;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows the live tab in the game. Each call returns at once; the work runs on the game thread, one piece after another,
 * and the fields below the queue belong to that thread.
 */
final class GameLink {
    /** A tab, ready for the game to load. */
    record Content(String path, Map<String, byte[]> unsaved) {}

    /** The game as play began, with what it spawned for itself, and the edits that were made since. */
    private record Checkpoint(Snapshot snapshot, List<Scene> scenes, List<Change> edits) {
        /** Whether the game still has all its scenes, and besides them only ones that can be unloaded. */
        boolean fits(SceneManager game) {
            return game.loadedScenes().containsAll(scenes)
                    && game.loadedScenes().stream().allMatch(scene -> scenes.contains(scene) || isAdditive(scene));
        }
    }

    private static final CompletableFuture<?> DONE = CompletableFuture.completedFuture(null);

    private final SceneManager game;
    private final boolean hasOwnState;
    private final AtomicReference<@Nullable String> entered = new AtomicReference<>();
    private CompletableFuture<?> lastLoad = DONE;
    private CompletableFuture<?> queue = DONE;

    private @Nullable Checkpoint checkpoint;
    private boolean loading;
    private AssetOwner assets;
    private Runnable disconnect = () -> {};

    /** {@code hasOwnState} spares a real game's persistent entities and scenes when a tab is loaded. */
    GameLink(SceneManager game, boolean hasOwnState) {
        this.game = game;
        this.hasOwnState = hasOwnState;
        assets = game.assets().newOwner();
        run(() -> disconnect = game.loaded().connect(this::noteArrival)::cancel);
    }

    private void noteArrival(Scene scene) {
        if (!loading && scene.role() == Scene.Role.PRIMARY) {
            entered.set(scene.path());
        }
    }

    /** The level that the game has loaded by itself since the last call, if any. */
    @Nullable
    String takeEntered() {
        return entered.getAndSet(null);
    }

    /** Completes once the game has done all that was asked of it so far. */
    CompletableFuture<?> settled() {
        return queue;
    }

    /** Whether the game has yet to read files for something that was asked of it. */
    boolean hasFilesToRead() {
        return !lastLoad.isDone();
    }

    void show(Content content) {
        entered.set(null);
        enqueue(() -> reload(content));
        lastLoad = queue;
    }

    /** {@code unsaved} is needed only for scenes that join the chain. */
    void mirror(String path, Change change, Map<String, byte[]> unsaved) {
        enqueue(() -> {
            Scene primary = game.primary();
            if (primary == null || !primary.path().equals(path)) {
                return DONE;
            }
            change.applyTo(game);
            loadAssets(change);
            if (checkpoint != null) {
                checkpoint.edits().add(change);
            }
            if (change.headers().isEmpty()) {
                return DONE;
            }
            checkpoint = null;
            return load(path, LoadSettings.set(LoadOptions.defaults(), rules -> {
                rules.keepsLoaded = true;
                rules.keepsAdditive = true;
                rules.contents = Map.copyOf(unsaved);
            }));
        });
        if (!change.headers().isEmpty()) {
            lastLoad = queue;
        }
    }

    private void loadAssets(Change change) {
        for (String guid : change.after().keySet()) {
            long entity = game.world().findByGuid(guid);
            if (entity != World.NONE) {
                AssetReferences.ofEntity(Facades.inside(game.world()), entity, (kind, reference) -> {
                    var unused = assets.acquire(kind, reference);
                });
            }
        }
    }

    void play() {
        run(() -> {
            checkpoint = new Checkpoint(game.snapshots().take(), game.loadedScenes(), new ArrayList<>());
            game.systems().setPaused(false);
        });
    }

    void setPaused(boolean paused) {
        run(() -> game.systems().setPaused(paused));
    }

    /** Goes back to the checkpoint. If there is none for the scenes that are loaded now, it loads the tab afresh. */
    void stop(Content content) {
        entered.set(null);
        enqueue(() -> {
            game.systems().setPaused(true);
            Checkpoint start = checkpoint;
            checkpoint = null;
            if (start == null || game.isLoading() || !start.fits(game)) {
                return reload(content);
            }
            game.snapshots().apply(start.snapshot());
            start.edits().forEach(change -> change.applyTo(game));
            return CompletableFuture.allOf(game.loadedScenes().stream()
                    .filter(scene -> scene.role() == Scene.Role.ADDITIVE
                            && !start.scenes().contains(scene))
                    .map(scene -> game.unload(scene.path()))
                    .toArray(CompletableFuture<?>[]::new));
        });
        lastLoad = queue;
    }

    private static boolean isAdditive(Scene scene) {
        return scene.host() == null ? scene.role() == Scene.Role.ADDITIVE : isAdditive(scene.host());
    }

    private CompletableFuture<?> reload(Content content) {
        checkpoint = null;
        AssetOwner old = assets;
        assets = game.assets().newOwner();
        LoadOptions options = LoadSettings.set(LoadOptions.defaults().forceReloadAllBases(), rules -> {
            rules.contents = Map.copyOf(content.unsaved());
            rules.rereadsPersistent = hasOwnState;
        });
        return load(content.path(), hasOwnState ? options : options.dropPersistent())
                .whenComplete((result, failure) -> old.release());
    }

    private CompletableFuture<?> load(String path, LoadOptions options) {
        loading = true;
        return game.load(path, options).whenComplete((result, failure) -> loading = false);
    }

    void close() {
        run(() -> disconnect.run());
    }

    private void run(Runnable work) {
        enqueue(() -> {
            work.run();
            return DONE;
        });
    }

    private void enqueue(Supplier<CompletableFuture<?>> work) {
        queue = queue.thenComposeAsync(previous -> work.get(), game::post).handle((result, failure) -> {
            Throwable cause = failure == null ? null : Objects.requireNonNullElse(failure.getCause(), failure);
            if (cause != null && !(cause instanceof CancellationException)) {
                game.post(() -> Facades.inside(game.world()).problems.report(problemOf(cause)));
            }
            return null;
        });
    }

    private static Problem problemOf(Throwable failure) {
        return failure instanceof ProblemException refusal
                ? refusal.problem()
                : Problem.error("listener-failed", Place.NOWHERE, "Showing an edit in the game threw " + failure);
    }
}
