package dev.diorama.scene;

import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIds;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetPaths;
import dev.diorama.format.Json;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** How a game names a scene or a prefab: by name, by guid, or by a path that ends in {@code .json}. */
final class SceneAddress {
    private SceneAddress() {}

    static String nameOf(String path) {
        return path.replaceFirst("^scenes/", "").replaceFirst("(?i)(\\.scene)?\\.json$", "");
    }

    private static boolean isPath(String address) {
        return address.regionMatches(true, address.length() - 5, ".json", 0, 5);
    }

    /** The path that a scene of this name would have, with no look at the files. */
    static String pathOf(String address) {
        return AssetPaths.confine(isPath(address) ? address : "scenes/" + address + ".scene.json");
    }

    static String findScene(AssetManifest manifest, String address) {
        return find(manifest, address, "scene", List.of(pathOf(address), "scenes/" + address + ".json"));
    }

    /** A scene counts too, since one can be instantiated. */
    static String findPrefab(AssetManifest manifest, String address) {
        return find(
                manifest,
                address,
                "prefab",
                List.of("prefabs/" + address + ".prefab.json", pathOf(address), "scenes/" + address + ".json"));
    }

    private static String find(AssetManifest manifest, String address, String kind, List<String> candidates) {
        if (isPath(address)) {
            return pathOf(address);
        }
        for (String path : AssetIds.isGuid(address) ? List.<String>of() : candidates) {
            try {
                manifest.source().open(AssetPaths.confine(path)).close();
                return AssetPaths.confine(path);
            } catch (NoSuchFileException | FileNotFoundException absent) {
                // The next spelling may be the one.
            } catch (IOException failure) {
                throw Json.broken(path, failure);
            }
        }
        AssetEntry entry = manifest.find(address);
        if (entry == null) {
            throw new ProblemException(
                    "missing-file",
                    Place.of(candidates.get(0)),
                    "There is no such file, and no " + kind + " of the project has the id \"" + address + "\".");
        }
        return entry.path();
    }
}
