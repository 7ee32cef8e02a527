package dev.diorama.internal.loading;

import dev.diorama.asset.MissingAsset;
import dev.diorama.internal.Facades;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link LoadOptions} says, with the options that only streaming, the editor and hot reload need. */
public final class LoadSettings {
    public LoadOptions.Progress progress = (loaded, total) -> {};
    public Consumer<Scene> arrival = scene -> {};
    public Consumer<List<MissingAsset>> missingAssets = missing -> {};
    public byte @Nullable [] content;
    public Set<String> reloadedBases = Set.of();
    public boolean reloadsEveryBase;
    public boolean dropsPersistent;
    public boolean abortsOnMissingAssets;
    public boolean strictPrefabs;
    public boolean persistent;
    public boolean remembered;
    public boolean streamed;
    public boolean forgetsChanges;
    boolean replacesResident;
    boolean isWarmup;

    /** The scene that is meant, if its file may no longer be where the address says. */
    public @Nullable String sceneGuid;

    /** The primary and every subscene stay as bases do, so that only the scenes that join the chain are read. */
    public boolean keepsLoaded;

    /** A file that is being read replaces the persistent entities that it authored. */
    public boolean rereadsPersistent;

    /** Every additive scene stays, persistent or not. */
    public boolean keepsAdditive;

    public static LoadSettings newGame() {
        LoadSettings settings = new LoadSettings();
        settings.reloadsEveryBase = true;
        settings.dropsPersistent = true;
        settings.forgetsChanges = true;
        return settings;
    }

    /** Changes options that have just been made, and that nothing else holds yet. */
    public static LoadOptions set(LoadOptions options, Consumer<LoadSettings> change) {
        change.accept(Facades.inside(options));
        return options;
    }

    /** A changed copy. */
    public LoadSettings with(Consumer<LoadSettings> change) {
        LoadSettings copy = new LoadSettings();
        copy.progress = progress;
        copy.arrival = arrival;
        copy.missingAssets = missingAssets;
        copy.content = content;
        copy.reloadedBases = reloadedBases;
        copy.reloadsEveryBase = reloadsEveryBase;
        copy.dropsPersistent = dropsPersistent;
        copy.abortsOnMissingAssets = abortsOnMissingAssets;
        copy.strictPrefabs = strictPrefabs;
        copy.persistent = persistent;
        copy.remembered = remembered;
        copy.streamed = streamed;
        copy.forgetsChanges = forgetsChanges;
        copy.replacesResident = replacesResident;
        copy.isWarmup = isWarmup;
        copy.sceneGuid = sceneGuid;
        copy.keepsLoaded = keepsLoaded;
        copy.rereadsPersistent = rereadsPersistent;
        copy.keepsAdditive = keepsAdditive;
        change.accept(copy);
        return copy;
    }
}
