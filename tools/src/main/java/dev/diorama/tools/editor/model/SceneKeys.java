package dev.diorama.tools.editor.model;

import dev.diorama.internal.Facades;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityImages;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How history names a tab's scenes: by path, but for the primary, whose path and id change with Save As. */
public final class SceneKeys {
    static final String PRIMARY = "";

    private SceneKeys() {}

    public static String of(Scene scene) {
        return scene.role() == Scene.Role.PRIMARY ? PRIMARY : scene.path();
    }

    public static @Nullable Scene find(SceneManager scenes, String key) {
        return scenes.loadedScenes().stream()
                .filter(scene -> of(scene).equals(key))
                .findFirst()
                .orElse(null);
    }

    public static EntityImages images(SceneManager scenes) {
        Map<String, Owner> owners = new HashMap<>();
        scenes.loadedScenes().forEach(scene -> owners.put(of(scene), LoadedScene.of(scene).document.owner));
        return new EntityImages(Facades.inside(scenes.world()), owners);
    }
}
