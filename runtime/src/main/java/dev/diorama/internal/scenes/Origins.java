package dev.diorama.internal.scenes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.snapshot.SnapshotFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** For each entity that play has taken out of the scene whose file brought it: that scene, and its place there. */
public final class Origins {
    /** A scene's guid, and the entity's order in it. */
    public record Origin(String scene, long order) {}

    /** By the entity's guid. */
    public final Map<String, Origin> byEntity = new TreeMap<>();

    /** Those that a snapshot has. */
    public static Origins in(SnapshotFile snapshot) {
        Origins origins = new Origins();
        origins.addAll(snapshot.header().path(Capture.ORIGINS));
        return origins;
    }

    public Origins copy() {
        Origins copy = new Origins();
        copy.byEntity.putAll(byEntity);
        return copy;
    }

    /** The guids of what was taken, by the guid of the scene. */
    public Map<String, Set<String>> takenByScene() {
        Map<String, Set<String>> taken = new HashMap<>();
        byEntity.forEach((guid, origin) ->
                taken.computeIfAbsent(origin.scene(), unused -> new TreeSet<>()).add(guid));
        return taken;
    }

    public Set<String> takenFrom(String scene) {
        Set<String> taken = new TreeSet<>();
byEntity.forEach((guid, origin) -> {
if (origin.scene().equals(scene)) {
taken.add(guid);
}
});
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
