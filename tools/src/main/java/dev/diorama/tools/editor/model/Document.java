package dev.diorama.tools.editor.model;

import dev.diorama.tools.editor.history.History;
import dev.diorama.tools.editor.history.SceneKeys;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** One tab: a scene with its bases and subscenes, which other tabs may have too, and the history of its own edits. */
final class Document {
    /** Its own scene's key, which another scene takes over with Save As. */
    private static final String OWN = "";

    final int id;
    final History history = new History(key -> sceneOf(key).dirt);
    final Set<String> lockedBases = new HashSet<>();

    /** Those of its chain when it was last shown, and those that have left that after an edit. */
    final Set<OpenScene> scenes = new LinkedHashSet<>();

    OpenScene own;

    Document(int id, OpenScene own) {
        this.id = id;
        this.own = own;
        scenes.add(own);
    }

    SceneKeys keys() {
        return new SceneKeys(scenes.stream().collect(Collectors.toMap(scene -> scene.path, this::keyOf)));
    }

    private String keyOf(OpenScene scene) {
        return scene == own ? OWN : scene.key;
    }

    OpenScene sceneOf(String key) {
        return scenes.stream()
                .filter(scene -> keyOf(scene).equals(key))
                .findFirst()
                .orElseThrow();
    }
}
