package dev.diorama.internal.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Finds a top-level value of a scene without building its entities. */
public final class SceneHeader {
    private SceneHeader() {}

    /** The guid of the scene at a path; null if no file is there, or it cannot be read that far. */
    public static @Nullable String guidAt(AssetSource source, String path) {
        try {
            return guidIn(source.open(path), path);
        } catch (IOException | ProblemException unreadable) {
            return null;
        }
    }

    public static String guidIn(InputStream scene, String path) throws IOException {
        String id = JsonTrees.string(find(scene, "id"));
        return id.isEmpty() ? Guids.forScene(path) : id;
    }

    /** The value, or a missing node. It closes the stream. */
    public static JsonNode find(InputStream scene, String key) throws IOException {
        try (scene;
                JsonParser parser = Json.parser(scene)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (name.equals(key)) {
                    return JsonTrees.read(parser);
                }
                parser.skipChildren();
            }
            return MissingNode.getInstance();
        }
    }
}
