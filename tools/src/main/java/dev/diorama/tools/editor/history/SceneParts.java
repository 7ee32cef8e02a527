package dev.diorama.tools.editor.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.model.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Which scenes load which others, as the editor has them or else as their files do. It reads each file once. */
public final class SceneParts {
    /** The paths that could not be read. */
    final Set<String> unreadable = new TreeSet<>();

    private final Workspace workspace;
    private final Map<String, JsonNode> headers = new HashMap<>();
    private final BiConsumer<String, JsonNode> reader;

    public SceneParts(Workspace workspace) {
        this(workspace, (path, scene) -> {});
    }

    /** {@code reader} sees each scene that is not in the world. */
    SceneParts(Workspace workspace, BiConsumer<String, JsonNode> reader) {
        this.workspace = workspace;
        this.reader = reader;
        workspace
                .scenes
                .loadedScenes()
                .forEach(scene -> headers.put(scene.path(), LoadedScene.of(scene).document.header));
    }

    /** A scene with its bases and subscenes at any depth, and perhaps the subscenes that are listed as not loaded. */
    public Set<String> below(String path, boolean evenUnloaded) {
        Set<String> found = new LinkedHashSet<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(path)); !open.isEmpty(); ) {
            String next = open.pop();
            if (found.add(next)) {
                JsonNode header = headers.computeIfAbsent(next, this::read);
                AssetEntry base =
                        workspace.scenes.assets().manifest().index().find(JsonTrees.string(header.path("baseScene")));
                if (base != null) {
                    open.push(base.path());
                }
                Subscene.parse(next, header.path("subscenes"), problem -> {}).stream()
                        .filter(subscene -> evenUnloaded || subscene.loaded())
                        .forEach(subscene -> open.push(subscene.path()));
            }
        }
        return found;
    }

    private JsonNode read(String path) {
        try {
            JsonNode scene = JsonTrees.parse(workspace.source(), path);
            reader.accept(path, scene);
            return scene instanceof ObjectNode whole ? whole.retain("baseScene", "subscenes") : scene;
        } catch (ProblemException broken) {
            unreadable.add(path);
            return MissingNode.getInstance();
        }
    }
}
