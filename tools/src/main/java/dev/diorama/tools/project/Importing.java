package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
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
        if (files.manifest.holdsOwnId(path)) {
            JsonNode tree = JsonTrees.parse(files.source, path);
            if (!files.manifest.typeOf(path).equals("scene")) {
                return addId(path, tree, mint);
            }
            // Other files may already know the scene by its derived id, and its entries' guids derive from that.
            return isNamed || tree.path("entities").isArray()
                    ? addId(path, SceneFormat.requireEntities(path, tree), () -> Guids.forScene(path))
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
