package dev.diorama.tools.editor.history;

import dev.diorama.internal.Facades;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityImages;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a tab's history names its scenes, which stays the same when their files move or are saved under other names. */
public record SceneKeys(Map<String, String> byPath) {
    public String of(Scene scene) {
        return Objects.requireNonNull(byPath.get(scene.path()));
    }

    public @Nullable Scene find(SceneManager scenes, String key) {
        return scenes.loadedScenes().stream()
                .filter(scene -> key.equals(byPath.get(scene.path())))
                .findFirst()
                .orElse(null);
    }

    /** Over those of the scenes that a world has. */
    public EntityImages images(SceneManager scenes) {
        Map<String, Owner> owners = new HashMap<>();
        scenes.loadedScenes().stream()
                .filter(scene -> byPath.containsKey(scene.path()))
                .forEach(scene -> owners.put(of(scene), LoadedScene.of(scene).owner()));
        return new EntityImages(Facades.inside(scenes.world()), owners);
    }
}
