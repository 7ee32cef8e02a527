package dev.diorama.tools.editor.model;

import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.serialize.EntityImages;
import dev.diorama.world.storage.Owner;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How history names a tab's scenes: by path, but for the primary, whose path and id change with Save As. */
final class SceneKeys {
    static final String PRIMARY = "";

    private SceneKeys() {}

    static String of(Scene scene) {
        return scene.role() == Scene.Role.PRIMARY ? PRIMARY : scene.path();
    }

    static @Nullable Scene find(SceneManager scenes, String key) {
        return scenes.loadedScenes().stream()
                .filter(scene -> of(scene).equals(key))
                .findFirst()
                .orElse(null);
    }

    static EntityImages images(SceneManager scenes) {
        Map<String, Owner> owners = new HashMap<>();
        scenes.loadedScenes().forEach(scene -> owners.put(of(scene), scene.document().owner));
        return new EntityImages(scenes.world().storage(), owners);
    }
}
