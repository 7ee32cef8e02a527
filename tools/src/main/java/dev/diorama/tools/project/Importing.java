package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a guid to a file that has none. It never changes one. */
record Importing(ProjectFiles files, Supplier<String> mint) {
    /** Gives the file that it wrote, or null. A file of no known type gets a sidecar only if it was named itself. */
    @Nullable
    String mintFor(String path, boolean isNamed) {
        if (AssetPaths.isSidecar(path)) {
            return null;
        }
        String origin = files.source.originOf(path);
        if (origin != null) {
            return keepDerivedIds(origin);
        }
        if (files.manifest.holdsOwnId(path)) {
            JsonNode tree = JsonTrees.parse(files.source, path);
            if (!files.manifest.typeOf(path).equals("scene")) {
                return addId(path, tree, mint);
            }
            return isNamed || tree.path("entities").isArray()
                    ? nameScene(path, SceneFormat.requireEntities(path, tree))
                    : null;
        }
        String sidecar = path + AssetPaths.SIDECAR;
        try {
            files.source.open(path).close();
        } catch (IOException e) {
            throw Json.broken(path, e);
        }
        try {
            return addId(sidecar, JsonTrees.parse(files.source, sidecar), mint);
        } catch (ProblemException unread) {
            if (!unread.problem().code().equals("missing-file")) {
                throw unread;
            }
        }
        return isNamed || !files.manifest.typeOf(path).equals("file")
                ? addId(sidecar, JsonTrees.object().put("version", 2), mint)
                : null;
    }

    /** Other files and saves may already know the scene and its entries by their derived guids, so they get those. */
    private @Nullable String nameScene(String path, ObjectNode scene) {
        boolean[] anyUnnamed = {false};
        scene.path("entities")
                .forEach(entry -> Entries.forEachNode(
                        entry, node -> anyUnnamed[0] |= Entries.guid(node).isEmpty()));
        if (anyUnnamed[0] && !SceneFormat.isPrefab(scene)) {
            // The tree as it is, so that nothing but guids is written, whatever its version.
            List<FileEntity> entities = FileEntity.allOf(
                    path,
                    scene,
                    files.map(path, files.prefabs.migrateScene(path, scene).tree()));
            anyUnnamed[0] = entities.stream()
                    .filter(entity -> entity.member == 0)
                    .map(FileEntity::stampGuid)
                    .reduce(false, Boolean::logicalOr);
        }
        String written = addId(path, scene, () -> Guids.forScene(path));
        if (written == null && anyUnnamed[0]) {
            files.write(path, JsonTrees.print(scene));
            return path;
        }
        return written;
    }

    /** Writes down the guids that an imported file has by its path, so that it can move. */
    private @Nullable String keepDerivedIds(String origin) {
        String sidecar = origin + AssetPaths.SIDECAR;
        Path file = files.source.file(sidecar);
        JsonNode present = JsonTrees.parse(files.source, sidecar);
        ObjectNode complete = files.source.derivedSidecar(origin);
        present.forEachEntry(complete::set);
        if (file != null && Files.exists(file) && present.has("id") && present.has(ImportedSource.SCENE_ID)) {
            return null;
        }
        files.write(sidecar, JsonTrees.print(complete));
        return sidecar;
    }

    private @Nullable String addId(String path, JsonNode tree, Supplier<String> id) {
        JsonNode old = tree.path("id");
        if (!JsonTrees.string(old).isEmpty()) {
            return null;
        }
        if (!(tree instanceof ObjectNode object) || (tree.hasNonNull("id") && !old.isTextual())) {
            throw new ProblemException(
                    "wrong-type",
                    JsonTrees.placeOf(path, tree, "id"),
                    "This file must be an object whose \"id\" is a string or absent.");
        }
        object.put("id", id.get());
        KeyOrder.sort(object, List.of("$schema", "id"));
        files.write(path, JsonTrees.print(object));
        return path;
    }
}
