package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetOwner;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.read.UnsavedFiles;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.SceneKeys;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.world.World;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows the live tab in the game. Each call returns at once; the work runs on the game thread, one piece after another,
 * and the fields below the queue belong to that thread.
 */
final class GameLink {
    private static final long FADE_POLL_MILLIS = 10;
    private static final CompletableFuture<?> DONE = CompletableFuture.completedFuture(null);

    private final SceneManager game;
    private final boolean hasOwnState;
    private final AtomicReference<@Nullable String> entered = new AtomicReference<>();

    /** While the editor has a load to come, a level that the game enters is about to be replaced. */
    private final AtomicInteger loadsToCome = new AtomicInteger();

    private volatile boolean closed;
    private CompletableFuture<?> queue = DONE;
    private @Nullable PlayStart start;
    private AssetOwner assets;
    private Runnable disconnect = () -> {};

    /**
     * @param hasOwnState spares a real game's persistent entities and scenes when a tab is loaded
     * @param unsaved what every load of the game's reads in place of files
     */
    GameLink(SceneManager game, boolean hasOwnState, UnsavedFiles.Contents unsaved) {
        this.game = game;
        this.hasOwnState = hasOwnState;
        assets = game.assets().newOwner();
        Facades.inside(game).unsaved().readFrom(unsaved);
        run(() -> disconnect = game.loaded().connect(this::noteArrival)::cancel);
    }

    private void noteArrival(Scene scene) {
        if (loadsToCome.get() == 0 && scene.role() == Scene.Role.PRIMARY) {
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
        return loadsToCome.get() > 0;
    }

    /** {@code asAuthored} leaves out what the game remembers of playing there. */
    void show(String path, boolean asAuthored) {
        enqueueLoad(() -> {
            outdateStart();
            return reload(path, asAuthored);
        });
    }

    /** Makes Stop load its level afresh, as when edits that the game has been shown are discarded. */
    void outdatePlayStart() {
        run(this::outdateStart);
    }

    private void outdateStart() {
        if (start != null) {
            start.isOutdated = true;
        }
    }

    /** Does to whichever of the scenes the game has what a change did. */
    void mirror(Change change, SceneKeys keys) {
        run(() -> {
            // As with a hot reload: going back to an earlier checkpoint would take the edit out of the game.
            Facades.inside(game.world()).history.forget();
            change.applyTo(game, keys);
            loadAssets(change);
            if (start != null) {
                start.edits.add(() -> change.applyTo(game, keys));
            }
            // A level behind a door may have been read already.
            game.restartLoads();
        });
        if (!change.headers().isEmpty()) {
            enqueueLoad(this::recompose);
        }
    }

    private CompletableFuture<?> recompose() {
        outdateStart();
        Scene primary = game.primary();
        return primary == null
                ? DONE
                : game.load(primary.path(), LoadSettings.set(LoadOptions.defaults(), rules -> {
                    rules.keepsLoaded = true;
                    rules.keepsAdditive = true;
                }));
    }

    /** Writes fields whatever the editor's world had, since play may have changed them. */
    void insist(List<Transaction.Stated> fields) {
        run(() -> {
            EntityEdits edits = new EntityEdits(Facades.inside(game.world()));
            for (Transaction.Stated stated : fields) {
                long entity = game.world().findByGuid(stated.guid());
                if (entity != World.NONE
                        && game.sceneOf(entity).path().equals(stated.scene())
                        && edits.traitsOf(entity).has(stated.trait())) {
                    edits.merge(entity, stated.trait(), stated.fields());
                }
            }
        });
    }

    /** The editor's own writes pass hot reload by. */
    void reloadPrefabs() {
        enqueue(() -> game.prefabs().reload());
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
            start = new PlayStart(game);
            game.systems().setPaused(false);
        });
    }

    void setPaused(boolean paused) {
        run(() -> game.systems().setPaused(paused));
    }

    /** Goes back to where play began, and from there to a level if that is another or has been changed. */
    void stop(String path) {
        setPaused(true);
        enqueueLoad(() -> {
            game.systems().setPaused(true);
            PlayStart begun = start;
            start = null;
            if (begun == null) {
                return reload(path, true);
            }
            return begun.restore()
                    .handle((nothing, failure) -> failure == null && !begun.isOutdated)
                    .thenComposeAsync(
                            isCurrent -> CompletableFuture.allOf(isCurrent && isIn(path) ? DONE : reload(path, true)),
                            game::post);
        });
    }

    private boolean isIn(String path) {
        Scene primary = game.primary();
        return primary != null && primary.path().equals(path);
    }

    private CompletableFuture<?> reload(String path, boolean asAuthored) {
        AssetOwner old = assets;
        assets = game.assets().newOwner();
        LoadOptions options = LoadSettings.set(LoadOptions.defaults().forceReloadAllBases(), rules -> {
            rules.rereadsPersistent = hasOwnState;
            rules.forgetsChanges = asAuthored;
        });
        return game.load(path, hasOwnState ? options : options.dropPersistent())
                .whenComplete((result, failure) -> old.release());
    }

    /** Drops the work that has yet to begin, which would read files in place of edits. */
    void close() {
        closed = true;
        Facades.inside(game).unsaved().readFrom(null);
        game.post(() -> disconnect.run());
    }

    private void run(Runnable work) {
        enqueue(() -> {
            work.run();
            return DONE;
        });
    }

    private void enqueueLoad(Supplier<CompletableFuture<?>> work) {
        loadsToCome.incrementAndGet();
        entered.set(null);
        enqueue(() -> afterAnyFade(work));
        queue = queue.thenRun(loadsToCome::decrementAndGet);
    }

    /** A game ignores loads during a fade. */
    private CompletableFuture<?> afterAnyFade(Supplier<CompletableFuture<?>> work) {
        return game.overlay().isTransitioning()
                ? DONE.thenComposeAsync(
                        nothing -> CompletableFuture.allOf(afterAnyFade(work)),
                        CompletableFuture.delayedExecutor(FADE_POLL_MILLIS, TimeUnit.MILLISECONDS, game::post))
                : work.get();
    }

    private void enqueue(Supplier<CompletableFuture<?>> work) {
        queue = queue.thenComposeAsync(previous -> CompletableFuture.allOf(closed ? DONE : work.get()), game::post)
                .handle((result, failure) -> {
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
