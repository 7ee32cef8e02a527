package dev.diorama.internal.scenes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.snapshot.SnapshotFile;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** For each entity that play has taken out of the scene whose file brought it: that scene, and its place there. */
public final class Origins {
    /** A scene's guid, and the entity's order in it. */
    public record Origin(String scene, long order) {}

    private final Map<String, Origin> all = new TreeMap<>();

    /** By the entity's guid. */
    public final Map<String, Origin> byEntity = Collections.unmodifiableMap(all);

    /** A copy that nothing changes, until this has changed. */
    private @Nullable Origins frozen;

    public void noteIfNew(String entity, Origin origin) {
        all.putIfAbsent(entity, origin);
        frozen = null;
    }

    public void clear() {
        all.clear();
        frozen = null;
    }

    /** A copy that is not to be changed. */
    public Origins frozen() {
        if (frozen == null) {
            frozen = new Origins();
            frozen.all.putAll(all);
        }
        return frozen;
    }

    /** Goes back to what {@link #frozen} gave. */
    public void restore(Origins earlier) {
        if (frozen != earlier) {
            all.clear();
            all.putAll(earlier.all);
            frozen = earlier;
        }
    }

    /** Those that a snapshot has. */
    public static Origins in(SnapshotFile snapshot) {
        Origins origins = new Origins();
        origins.addAll(snapshot.header().path(Capture.ORIGINS));
        return origins;
    }

    /** The guids of what was taken, by the guid of the scene. */
    public Map<String, Set<String>> takenByScene() {
        Map<String, Set<String>> taken = new HashMap<>();
        byEntity.forEach((guid, origin) ->
                taken.computeIfAbsent(origin.scene(), unused -> new TreeSet<>()).add(guid));
        return taken;
    }

    public boolean isFrom(String entity, String scene) {
        Origin origin = all.get(entity);
        return origin != null && origin.scene().equals(scene);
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
        frozen = null;
        for (Map.Entry<String, JsonNode> scene : saved.properties()) {
            for (Map.Entry<String, JsonNode> entity : scene.getValue().properties()) {
                all.put(
                        entity.getKey(),
                        new Origin(scene.getKey(), entity.getValue().asLong()));
            }
        }
    }
}
