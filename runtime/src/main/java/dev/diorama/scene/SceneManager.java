package dev.diorama.scene;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.diorama.asset.AssetSource;
import dev.diorama.asset.Assets;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facade;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.loading.Loads;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.loading.Swapper;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Ownership;
import dev.diorama.internal.scenes.SceneFiles;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SaveQueue;
import dev.diorama.world.Checkpoints;
import dev.diorama.world.Signal;
import dev.diorama.world.Subscription;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A game's one world, and the scenes in it. Scenes are built in the background and swapped in whole inside
 * {@link #update}, where futures complete and listeners run too. A load that fails or is cancelled leaves the world as
 * it was. Apart from {@link #post} and cancelling a future, use it from one thread.
 *
 * <p>A scene goes by its name, which is its path under {@code scenes/} without the extension; by its guid; or by a path
 * in the project that ends in {@code .json}.
 */
public final class SceneManager extends Facade<ProjectContext> implements AutoCloseable {
    private final SceneList sceneList;
    private final Background background;
    private final Ownership ownership;
    private final Swapper swapper;
    private final Loads loads;
    private final Overlay overlay;
    private final Systems systems;
    private final Streaming streaming;
    private final SceneFiles files;
    private final Prefabs prefabs;
    private final Snapshots snapshots;
    private final SaveQueue saveQueue = new SaveQueue();
    private final Frame frame;

    SceneManager(ProjectContext project, SceneList sceneList, Background background, long uploadNanos) {
        super(project);
        Clock clock = new Clock(sceneList.world);
        this.sceneList = sceneList;
        this.background = background;
        Stagings stagings = new Stagings(project, sceneList, background);
        ownership = new Ownership(project, sceneList);
        swapper = new Swapper(project, sceneList, background, stagings, clock, ownership);
        loads = new Loads(project, sceneList, background, stagings, swapper);
        overlay = new Overlay(sceneList, background);
        systems = new Systems(project, sceneList, clock);
        streaming = new Streaming(project, sceneList, loads);
        files = new SceneFiles(project, sceneList, background);
        prefabs = new Prefabs(project, sceneList, background, stagings, files);
        snapshots = new Snapshots(project, sceneList, background, stagings, loads, overlay, systems, clock, ownership);
        swapper.restore = snapshots::restoreRest;
        sceneList.storage.history.parts.add(() -> new SceneCheckpoint(sceneList, systems, clock, snapshots));
        frame = new Frame(sceneList, background, loads, swapper, overlay, systems, streaming, saveQueue, uploadNanos);
    }

    /** Starts setting up a manager for the project in a folder. */
    public static SceneManagerBuilder builder(Path projectFolder) {
        return builder(AssetSource.folder(projectFolder));
    }

    /** Starts setting up a manager for a project anywhere, such as on the class path. */
    public static SceneManagerBuilder builder(AssetSource project) {
        return new SceneManagerBuilder(project);
    }

    /** Starts setting up another manager with this one's traits and migration steps, and nothing else of it. */
    public SceneManagerBuilder builderLike(AssetSource project) {
        return new SceneManagerBuilder(project, Facades.inside(this));
    }

    /** The live world: the same object for life, so references to it, its queries and its hooks never go stale. */
    public World world() {
        return sceneList.world;
    }

    /** The world's hierarchy. */
    public SceneGraph graph() {
        return sceneList.graph;
    }

    /** What {@link #update} runs. */
    public Systems systems() {
        return systems;
    }

    /** The asset cache. */
    public Assets assets() {
        return sceneList.assets;
    }

    /** Prefabs and their instances. */
    public Prefabs prefabs() {
        return prefabs;
    }

    /** Cells that load around a focus. */
    public Streaming streaming() {
        return streaming;
    }

    /** Snapshots of the world. */
    public Snapshots snapshots() {
        return snapshots;
    }

    /** A new ring of exact copies of the world, with the clock and the fixed-step groups' unspent time. */
    public Checkpoints checkpoints(int capacity) {
        return sceneList.world.checkpoints(capacity);
    }

    /** The save slots in a folder, which is made when first saved to. */
    public SaveGames saveGames(Path folder) {
        return new SaveGames(sceneList, background, snapshots, loads, overlay, saveQueue, folder);
    }

    /** What to draw over the frame during a fade. */
    public Overlay overlay() {
        return overlay;
    }

    /** Runs one frame: takes in what is ready, swaps, runs the systems, propagates transforms and streams. */
    public void update(float seconds) {
        frame.run(seconds);
    }

    /** Hands work to the start of the next frame. Any thread may call it. */
    public void post(Runnable work) {
        background.inbox.post(() -> sceneList.runner.guard("Posted work", work));
    }

    /** Blocks until one of this manager's futures is done, running no systems, and throws its failure as it is. */
    public <T> T await(CompletableFuture<T> future) {
        return frame.await(future);
    }

    /** Loads a primary scene and blocks until it is in: for start-up and tests. */
    public LoadResult loadNow(String scene) {
        return loadNow(scene, LoadOptions.defaults());
    }

    /** As {@link #loadNow(String)}, with options. */
    public LoadResult loadNow(String scene, LoadOptions options) {
        frame.between("A blocking load", () -> {});
        return await(load(scene, options));
    }

    /** Loads a primary scene with its bases in the background, cancelling any such load that is under way. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String scene) {
        return load(scene, LoadOptions.defaults());
    }

    /** As {@link #load(String)}, with options. During a fade it is ignored with a warning, and its future cancelled. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> load(String scene, LoadOptions options) {
        return overlay.blocks("Loading " + scene)
                ? Overlay.ignored()
                : loads.primary(scene, Facades.inside(options)).future;
    }

    /** Loads a primary scene behind a fade. The future completes when that has cleared, over the old scene on failure. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> switchTo(String scene, Fade fade) {
        return switchTo(scene, fade, LoadOptions.defaults());
    }

    /** As {@link #switchTo(String, Fade)}, with options. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> switchTo(String scene, Fade fade, LoadOptions options) {
        return overlay.blocks("Switching to " + scene)
                ? Overlay.ignored()
                : overlay.run(
                        fade,
                        covered -> loads.primary(scene, Facades.inside(options)).gatedBy(covered));
    }

    /** Loads a scene on top of the others, without its bases. One that is loaded already stays as it is. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> loadAdditive(String scene) {
        return loadAdditive(scene, LoadOptions.defaults());
    }

    /** As {@link #loadAdditive(String)}, with options. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> loadAdditive(String scene, LoadOptions options) {
        return loads.additive(scene, Facades.inside(options));
    }

    /** Reads an additive scene again, and swaps it for the old copy only once that has gone well. */
    @CanIgnoreReturnValue
    public CompletableFuture<LoadResult> reloadAdditive(Scene scene, LoadOptions options) {
        return loads.reload(LoadedScene.of(scene), Facades.inside(options));
    }

    /** Unloads an additive scene at the start of the next frame, or cancels its load. Persistent entities stay. */
    @CanIgnoreReturnValue
    public CompletableFuture<Void> unload(String scene) {
        return loads.unload(scene, () -> true);
    }

    /** As {@link #unload(String)}, behind a fade. */
    @CanIgnoreReturnValue
    public CompletableFuture<Void> unload(String scene, Fade fade) {
        return overlay.blocks("Unloading " + scene)
                ? Overlay.ignored()
                : overlay.run(fade, covered -> loads.unload(scene, covered));
    }

    /** Cancels every load and empties the world at once, persistent entities and remembered changes included. */
    public void unloadAll() {
        frame.between("unloadAll", () -> {
            loads.cancelAll();
            swapper.unloadAll();
        });
    }

    /** Whether any scene is on its way. */
    public boolean isLoading() {
        return loads.isLoading();
    }

    /** Makes every load under way read its files again, as after one of them has changed. */
    public void restartLoads() {
        loads.restartAll();
    }

    /** Bases root-most first, then the primary, then additive scenes, with each subscene after its host. */
    public List<Scene> loadedScenes() {
        return Collections.unmodifiableList(sceneList.loaded());
    }

    /** The primary scene, or null before the first load. */
    public @Nullable Scene primary() {
        return sceneList.primary();
    }

    /** A scene that is loaded, to pause, wake or save. */
    public Scene scene(String scene) {
        Scene found = sceneList.find(scene);
        if (found == null) {
            throw new IllegalArgumentException("The scene " + scene + " is not loaded; these are: " + loadedScenes());
        }
        return found;
    }

    /** What a scene is doing, whether or not it is loaded. */
    public Scene.State state(String scene) {
        Scene found = sceneList.find(scene);
        return found == null ? Scene.State.UNLOADED : found.state();
    }

    /** Whether a scene is in the world, be it active, paused or asleep. */
    public boolean isLoaded(String scene) {
        return state(scene) != Scene.State.UNLOADED;
    }

    /** The scene that an entity belongs to. For one that was carried out of its scene, that is no longer loaded. */
    public Scene sceneOf(long entity) {
        return sceneList.of(sceneList.storage.owner(entity));
    }

    /**
     * Hands a subtree to another scene as a root, keeping its handles, guids and world pose. Members of an instance that
     * this parts from their root become plain entities.
     */
    public void moveToScene(long root, Scene scene) {
        ownership.move(root, LoadedScene.of(scene));
    }

    /** Makes a root and its descendants outlive their scene, and gives its guid. */
    public String markPersistent(long root) {
        return ownership.markPersistent(root);
    }

    /** Writes the primary scene over its file. */
    public void save() {
        Scene primary = primary();
        if (primary == null) {
            throw new IllegalStateException("No scene is loaded, so there is none to save.");
        }
        save(primary);
    }

    /** Writes a scene's own entities over its file: to a temporary one, which is synced and then renamed. */
    public void save(Scene scene) {
        save(scene, files.fileOf(scene.path()));
    }

    /** Writes a scene to any file, in the same way. */
    public void save(Scene scene, Path file) {
        files.save(LoadedScene.of(scene), file);
    }

    /** What saving a scene would write. */
    public byte[] toJson(Scene scene) {
        return files.toJson(LoadedScene.of(scene));
    }

    /** Fires with the staging world just before it joins, as for warming up shaders. */
    public Signal<World> beforeSwap() {
        return swapper.beforeSwap;
    }

    /** Fires for each scene that is about to go, while its entities are all there. */
    public Signal<Scene> unloading() {
        return swapper.unloading;
    }

    /** Fires after each swap, join and unload, once {@link #loadedScenes} is up to date and add hooks have run. */
    public Signal<SceneSwap> swapped() {
        return swapper.swapped;
    }

    /** Fires for each scene that has just come into the world, after {@link #swapped}. */
    public Signal<Scene> loaded() {
        return swapper.loaded;
    }

    /** Fires after this manager has written a scene or a prefab. */
    public Signal<Path> saved() {
        return files.saved;
    }

    /**
     * Runs a callback whenever a scene comes in from its file: the place to spawn what it lacks. It does not run for one
     * that is restored from a save or from remembered changes, which has those entities already.
     */
    public Subscription onEnter(String scene, Consumer<Scene> callback) {
        return loaded().connect(arrived -> {
            if (LoadedScene.of(arrived).isCalled(scene) && !arrived.wasRestored()) {
                callback.accept(arrived);
            }
        });
    }

    /** Finishes pending saves, cancels loads, runs every remove hook and disposes of every asset, whatever throws. */
    @Override
    public void close() {
        frame.between("close", frame::close);
    }
}
