package dev.diorama.scene;

import dev.diorama.asset.AssetSource;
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
        scenes.skipSwapWarmup();
        for (String name : new String[] {"first", "second", "first"}) {
            scenes.load(name, LoadOptions.defaults().preloaded(SCENE));
            scenes.update(0);
        }
    }
}
