package dev.diorama.internal.scenes;

import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.json.Json;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a game names a scene or a prefab: by name, by guid, or by a path that ends in {@code .json}. */
public final class SceneAddress {
    private SceneAddress() {}

    public static String nameOf(String path) {
        return path.replaceFirst("^scenes/", "").replaceFirst("(?i)(\\.scene)?\\.json$", "");
    }

    private static boolean isPath(String address) {
        return address.regionMatches(true, address.length() - 5, ".json", 0, 5);
    }

    /** The path that a scene of this name would have, with no look at the files. */
    public static String pathOf(String address) {
        return AssetPaths.confine(isPath(address) ? address : "scenes/" + address + ".scene.json");
    }

    public static String findScene(AssetManifest manifest, String address) {
        return find(manifest, address, "scene", List.of(pathOf(address), "scenes/" + address + ".json"));
    }

    /** The guid in the file that a name or a path leads to; null if it leads to none. */
    public static @Nullable String guidOfFile(AssetSource source, String address) {
        try {
            String guid = SceneHeader.guidAt(source, pathOf(address));
            return guid != null || isPath(address)
                    ? guid
                    : SceneHeader.guidAt(source, pathOf("scenes/" + address + ".json"));
        } catch (ProblemException outsideProject) {
            return null;
        }
    }

    /** The path that a scene has moved to; null if it is where it was, or nowhere. */
    public static @Nullable String movedTo(AssetManifest manifest, String guid, String formerPath) {
        if (guid.equals(SceneHeader.guidAt(manifest.source(), formerPath))) {
            return null;
        }
        try {
            AssetEntry entry = manifest.find(guid);
            return entry != null && entry.type().equals("scene") ? entry.path() : null;
        } catch (ProblemException noIndex) {
            return null;
        }
    }

    /**
     * The path that a saved scene goes by today. One whose file has made way for a new scene gets another, so that it
     * neither answers to that scene's name nor is ever saved over it.
     */
    public static String presentPath(AssetManifest manifest, String guid, String savedPath) {
        String moved = savedPath.isEmpty() ? savedPath : movedTo(manifest, guid, savedPath);
        if (moved != null) {
            return moved;
        }
        String there = SceneHeader.guidAt(manifest.source(), savedPath);
        return there == null || there.equals(guid) || guid.equals(Guids.forScene(savedPath))
                ? savedPath
                : "scenes/" + nameOf(savedPath) + " (replaced).scene.json";
    }

    /** A scene counts too, since one can be instantiated. */
    public static String findPrefab(AssetManifest manifest, String address) {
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
