package dev.diorama.internal.scenes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** For each entity that play has taken out of the scene whose file brought it: that scene, and its place there. */
public final class Origins {
    /** A scene's guid, and the entity's order in it. */
    public record Origin(String scene, long order) {}

    /** By the entity's guid. */
    public final Map<String, Origin> byEntity = new TreeMap<>();

    public Origins copy() {
        Origins copy = new Origins();
        copy.byEntity.putAll(byEntity);
        return copy;
    }

    List<String> takenFrom(String scene) {
        List<String> taken = new ArrayList<>();
        for (Map.Entry<String, Origin> entity : byEntity.entrySet()) {
            if (entity.getValue().scene().equals(scene)) {
                taken.add(entity.getKey());
            }
        }
        return taken;
    }

    public ObjectNode toJson() {
        ObjectNode json = JsonTrees.object();
        byEntity.forEach(
                (guid, origin) -> json.withObjectProperty(origin.scene()).set(guid, JsonTrees.number(origin.order())));
        return json;
    }

    public void addAll(JsonNode saved) {
        for (Map.Entry<String, JsonNode> scene : saved.properties()) {
            for (Map.Entry<String, JsonNode> entity : scene.getValue().properties()) {
                byEntity.put(
                        entity.getKey(),
                        new Origin(scene.getKey(), entity.getValue().asLong()));
            }
        }
    }
}
