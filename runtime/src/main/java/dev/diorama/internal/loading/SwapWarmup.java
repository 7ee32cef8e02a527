package dev.diorama.internal.loading;

import dev.diorama.asset.AssetSource;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import java.nio.file.NoSuchFileException;

/**
 * Swaps a tiny scene in a throwaway world. A worker does so just before a game's first swap, which would otherwise
 * stall on loading and linking its classes, and after reading a large scene, which has pushed them out of the caches.
 */
final class SwapWarmup {
    private static final String SCENE = """
            {"version": 12, "entities": [
              {"guid": "a", "traits": {"Transform": {}, "Persistent": true}},
              {"guid": "b", "traits": {"Transform": {}, "EntityAttributes": {"parentId": "a"}}},
              {"guid": "c", "traits": {"Transform": {}}}]}""";

    private SwapWarmup() {}

    static void run() {
        AssetSource nothing = path -> {
            throw new NoSuchFileException(path);
        };
        SceneManager scenes =
                SceneManager.builder(nothing).workers(Runnable::run).build();
        LoadOptions options = LoadSettings.set(LoadOptions.defaults().preloaded(SCENE), own -> own.isWarmup = true);
        for (String name : new String[] {"first", "second", "first"}) {
            scenes.load(name, options);
            scenes.update(0);
        }
    }
}
