package dev.diorama.tools.editor.history;

import dev.diorama.asset.AssetEntry;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.model.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What moving subtrees to another scene would mean for the scenes of the project that are not open in the tab, by path.
 *
 * @param gaining those that would start to load a subtree
 * @param losing those that would stop
 * @param clashing those of the first kind that already hold one of the guids
 * @param unreadable those whose files could not be read, and so may be affected too
 */
public record MoveScan(List<String> gaining, List<String> losing, List<String> clashing, List<String> unreadable) {
    public static MoveScan of(Workspace workspace, long[] roots, Scene target) {
        SceneManager scenes = workspace.scenes;
        Set<String> guids = Arrays.stream(roots)
                .flatMap(root -> Arrays.stream(scenes.graph().subtree(root)))
                .mapToObj(scenes.world()::guid)
                .collect(Collectors.toSet());
        Set<String> sources = Arrays.stream(roots)
                .mapToObj(root -> scenes.sceneOf(root).path())
                .collect(Collectors.toSet());
        Set<String> holders = new HashSet<>();
        SceneParts parts = new SceneParts(workspace, (path, scene) -> {
            if (scene.path("entities").findValuesAsText("guid").stream().anyMatch(guids::contains)) {
                holders.add(path);
            }
        });

        List<String> gaining = new ArrayList<>();
        List<String> losing = new ArrayList<>();
        List<String> clashing = new ArrayList<>();
        List<String> others = scenes.assets().manifest().rescan().entries().stream()
                .filter(entry -> entry.type().equals("scene") && !scenes.isLoaded(entry.path()))
                .map(AssetEntry::path)
                .sorted()
                .toList();
        for (String path : others) {
            Set<String> loads = parts.below(path, false);
            if (!loads.contains(target.path()) && !Collections.disjoint(loads, sources)) {
                losing.add(path);
            } else if (loads.contains(target.path()) && !loads.containsAll(sources)) {
                gaining.add(path);
                if (!Collections.disjoint(loads, holders)) {
                    clashing.add(path);
                }
            }
        }
        return new MoveScan(gaining, losing, clashing, List.copyOf(parts.unreadable));
    }
}
