package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** The four requests that HTTP and MCP both offer. Any thread but the game's may make them. See {@link Refusal#of}. */
public interface SceneApi {
    /** The live entities, chosen and shaped by the parameters of {@code /api/scene-state}. */
    JsonNode state(Map<String, String> parameters);

    /** The traits and their fields. */
    JsonNode schema();

    /** What is wrong with a scene's or prefab's file. */
    JsonNode validate(String path);

    /** Applies {@code {"path", "ops", "returnScene"}} to a scene's file. */
    JsonNode mutate(JsonNode request);
}
