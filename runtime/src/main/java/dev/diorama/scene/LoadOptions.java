package dev.diorama.scene;

import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.Facade;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * How a scene is loaded. Start from {@link #defaults}; each method gives a changed copy. Callbacks run on the game
 * thread, inside {@code update}.
 */
public final class LoadOptions extends Facade<LoadSettings> {
    /** Sees how far a load has come, counted in files and assets. The total grows as files are read. */
    @FunctionalInterface
    public interface Progress {
        /** Runs whenever either number changes. */
        void report(int loaded, int total);
    }

    private LoadOptions(LoadSettings settings) {
        super(settings);
    }

    /** Keeps shared bases and persistent entities, and goes on without assets that are missing. */
    public static LoadOptions defaults() {
        return new LoadOptions(new LoadSettings());
    }

    /** Keeps nothing: no base, persistent entity, additive scene or remembered change. */
    public static LoadOptions newGame() {
        return new LoadOptions(LoadSettings.newGame());
    }

    /** Reports progress. */
    public LoadOptions onProgress(Progress listener) {
        return with(options -> options.progress = listener);
    }

    /** Runs after the add hooks and listeners and before the scene's first frame, as to put the player at a door. */
    public LoadOptions onArrival(Consumer<Scene> callback) {
        return with(options -> options.arrival = callback);
    }

    /** Runs once, before anything joins the world, with every asset that could not be had. The list may be empty. */
    public LoadOptions onMissingAssets(Consumer<List<MissingAsset>> callback) {
        return with(options -> options.missingAssets = callback);
    }

    /** Fails the load with a {@link MissingAssetsException} rather than go on with holes. */
    public LoadOptions abortOnMissingAssets() {
        return with(options -> options.abortsOnMissingAssets = true);
    }

    /** Reads the scene from these bytes instead of its file, which need not exist. */
    public LoadOptions preloaded(byte[] json) {
        return with(options -> options.content = json.clone());
    }

    /** Reads the scene from this text instead of its file, which need not exist. */
    public LoadOptions preloaded(String json) {
        return preloaded(json.getBytes(StandardCharsets.UTF_8));
    }

    /** Reads these bases, by name or guid, from their files although they could be kept. */
    public LoadOptions forceReloadBases(String... scenes) {
        return with(options -> options.reloadedBases = Set.copyOf(List.of(scenes)));
    }

    /** Reads every base from its file. */
    public LoadOptions forceReloadAllBases() {
        return with(options -> options.reloadsEveryBase = true);
    }

    /** Carries no persistent entity or additive scene out of what is dropped. */
    public LoadOptions dropPersistent() {
        return with(options -> options.dropsPersistent = true);
    }

    /** Fails the load if a prefab has changed since the scene was saved. */
    public LoadOptions strictPrefabs() {
        return with(options -> options.strictPrefabs = true);
    }

    /** For an additive scene: see {@link Scene#setPersistent}. */
    public LoadOptions persistent() {
        return with(options -> options.persistent = true);
    }

    /** See {@link Scene#setRemembersChanges}. */
    public LoadOptions rememberChanges() {
        return with(options -> options.remembered = true);
    }

    private LoadOptions with(Consumer<LoadSettings> change) {
        return new LoadOptions(Facades.inside(this).with(change));
    }
}
