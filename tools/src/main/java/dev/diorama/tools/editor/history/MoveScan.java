package dev.diorama.tools.editor.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIndex;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.model.Document;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What moving a subtree to another scene would mean for the scenes of the project that are not open in the tab, by path.
 *
 * @param gaining those that would start to load the subtree
 * @param losing those that would stop
 * @param clashing those of the first kind that already hold one of its guids
 * @param unreadable those whose files could not be read, and so may be affected too
 */
public record MoveScan(List<String> gaining, List<String> losing, List<String> clashing, List<String> unreadable) {
    public static MoveScan of(Document document, long root, Scene target) {
        SceneManager scenes = document.scenes;
        Set<String> guids = Arrays.stream(scenes.graph().subtree(root))
                .mapToObj(scenes.world()::guid)
                .collect(Collectors.toSet());
        scenes.assets().manifest().refresh();
        AssetIndex index = scenes.assets().manifest().index();
        Map<String, List<String>> parts = new TreeMap<>();
        Set<String> holders = new HashSet<>();
        List<String> unreadable = new ArrayList<>();
        Map<String, Scene> open = new HashMap<>();
        scenes.loadedScenes().forEach(scene -> open.put(scene.path(), scene));
        open.forEach((path, scene) -> parts.put(
                path,
                partsOf(
                        index,
                        LoadedScene.of(scene).document.header("baseScene"),
                        LoadedScene.of(scene).document.header("subscenes"))));
        for (AssetEntry entry : index.entries()) {
            if (entry.type().equals("scene") && !open.containsKey(entry.path())) {
                try {
                    JsonNode tree = JsonTrees.parse(document.disk.source, entry.path());
                    parts.put(entry.path(), partsOf(index, tree.path("baseScene"), tree.path("subscenes")));
                    if (tree.path("entities").findValuesAsText("guid").stream().anyMatch(guids::contains)) {
                        holders.add(entry.path());
                    }
                } catch (ProblemException broken) {
                    unreadable.add(entry.path());
                }
            }
        }
        List<String> gaining = new ArrayList<>();
        List<String> losing = new ArrayList<>();
        List<String> clashing = new ArrayList<>();
        for (String path : parts.keySet()) {
            Set<String> loads = closure(path, parts, new HashSet<>());
            boolean has = loads.contains(scenes.sceneOf(root).path());
            if (!open.containsKey(path) && has != loads.contains(target.path())) {
                (has ? losing : gaining).add(path);
                if (!has && loads.stream().anyMatch(holders::contains)) {
                    clashing.add(path);
                }
            }
        }
        return new MoveScan(gaining, losing, clashing, unreadable);
    }

    private static List<String> partsOf(AssetIndex index, JsonNode baseId, JsonNode subscenes) {
        List<String> paths = new ArrayList<>();
        AssetEntry base = index.find(JsonTrees.string(baseId));
        if (base != null) {
            paths.add(base.path());
        }
        Subscene.parse("", subscenes, problem -> {}).stream()
                .filter(Subscene::loaded)
                .forEach(subscene -> paths.add(subscene.path()));
        return paths;
    }

    private static Set<String> closure(String path, Map<String, List<String>> parts, Set<String> found) {
        if (found.add(path)) {
            parts.getOrDefault(path, List.of()).forEach(part -> closure(part, parts, found));
        }
        return found;
    }
}
