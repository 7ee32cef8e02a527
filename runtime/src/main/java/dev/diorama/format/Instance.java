package dev.diorama.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The members of one prefab instance as the files describe them, under what the prefabs around it add and remove. */
final class Instance {
    final String rootId;

    private final Prefabs prefabs;
    private final List<Layer> layers;
    private final Map<String, Row> rows = new LinkedHashMap<>();

    /** The deltas that a node has for the instance at a path below it; its own for the empty path. */
    private record Layer(JsonNode node, String path, boolean isInPrefab) {
        JsonNode structure() {
            return path.isEmpty() ? node : node.path("nestedStructure").path(path);
        }

        JsonNode overrides() {
            return path.isEmpty()
                    ? node.path("overrides")
                    : node.path("nestedOverrides").path(path);
        }
    }

    private record Row(String id, String parent, JsonNode node) {}

    /**
     * A member with its derived guid.
     *
     * @param path the path of the instance that has {@code id}; empty for the outermost
     */
    record Member(String guid, String path, String id, Instance instance) {}

    private record Step(Row row, String seed) {}

    private Instance(Prefabs prefabs, JsonNode prefab, List<Layer> layers) {
        this.prefabs = prefabs;
        this.layers = layers;
        rootId = prefab.has("rootLocalId") ? idOf(prefab.get("rootLocalId")) : "1";
        for (JsonNode row : prefab.path("entities")) {
            String id = idOf(row.path("localId"));
            rows.putIfAbsent(id, new Row(id, idOf(Entries.attribute(row, "parentId")), row));
        }
        for (Layer layer : layers) {
            if (layer.isInPrefab()) {
                int position = 0;
                for (JsonNode node : Entries.items(layer.structure().path("added"))) {
                    position = add(node, idOf(node.path("parentLocalId")), position);
                }
            }
        }
    }

    private int add(JsonNode node, String parent, int position) {
        String guid = JsonTrees.string(node.path("guid"));
        String id = "+" + (guid.isEmpty() ? Integer.toString(position) : guid);
        rows.putIfAbsent(id, new Row(id, parent, node));
        int next = position + 1;
        for (JsonNode child : Entries.items(node.path("children"))) {
            next = add(child, id, next);
        }
        return next;
    }

    /** The instance that a node makes of a prefab; null if that is missing, broken or past a limit. */
    static @Nullable Instance of(Prefabs prefabs, String guid, JsonNode node, boolean isInPrefab) {
        JsonNode prefab = prefabs.isUsable(guid) ? prefabs.tree(guid) : null;
        return prefab == null ? null : new Instance(prefabs, prefab, List.of(new Layer(node, "", isInPrefab)));
    }

    /** A prefab's own rows, with no deltas. */
    static Instance ofFile(Prefabs prefabs, JsonNode prefab) {
        return new Instance(prefabs, prefab, List.of());
    }

    /** A localId as the text that keys use. */
    static String idOf(JsonNode id) {
        return JsonTrees.isLong(id) ? Long.toString(id.longValue()) : id.asText();
    }

    static String join(String path, String id) {
        return path.isEmpty() ? id : path + "." + id;
    }

    /** Whether a member key such as {@code 4.2} is known to name nothing. One inside an unreadable prefab is not. */
    boolean lacks(String key) {
        int dot = key.indexOf('.');
        if (dot < 0 || rows.containsKey(key)) {
            return !rows.containsKey(key);
        }
        String id = key.substring(0, dot);
        Instance nested = nested(id);
        return nested == null ? prefabAt(id).isEmpty() : nested.lacks(key.substring(dot + 1));
    }

    private String prefabAt(String id) {
        Row row = rows.get(id);
        return row == null ? "" : JsonTrees.string(row.node().path("prefab"));
    }

    private @Nullable Instance nested(String id) {
        Row row = rows.get(id);
        JsonNode prefab = prefabs.isUsable(prefabAt(id)) ? prefabs.tree(prefabAt(id)) : null;
        if (row == null || prefab == null) {
            return null;
        }
        List<Layer> inner = new ArrayList<>();
        inner.add(new Layer(row.node(), "", true));
        layers.forEach(layer -> inner.add(new Layer(layer.node(), join(layer.path(), id), layer.isInPrefab())));
        return new Instance(prefabs, prefab, inner);
    }

    /** Whether the prefabs give a member a trait, whatever the scene then does to it. */
    boolean supplies(String id, String trait, Schema schema) {
        Row row = rows.get(id);
        boolean supplied = row != null && holds(row.node().path("traits"), trait, schema);
        for (Layer layer : layers) {
            if (layer.isInPrefab()) {
                supplied |= holds(layer.overrides().path(id), trait, schema);
                for (JsonNode removed : layer.structure().path("removedTraits").path(id)) {
                    supplied &= !schema.currentName(removed.asText()).equals(trait);
                }
            }
        }
        return supplied;
    }

    private static boolean holds(JsonNode traits, String trait, Schema schema) {
        return traits.has(schema.keyIn(traits, trait));
    }

    /** Visits every member below the root that is not removed, at any depth, and keeps none in memory. */
    void forEachMember(String rootGuid, Consumer<Member> visitor) {
        forEachMember(rootGuid + "|", "", visitor);
    }

    private void forEachMember(String rootSeed, String path, Consumer<Member> visitor) {
        Set<String> removed = new HashSet<>();
        layers.forEach(layer -> Entries.items(layer.structure().path("removed")).forEach(id -> removed.add(idOf(id))));
        Map<String, List<Row>> children = new HashMap<>();
        for (Row row : rows.values()) {
            if (!row.id().equals(rootId) && !removed.contains(row.id())) {
                children.computeIfAbsent(
                                rows.containsKey(row.parent()) ? row.parent() : rootId, id -> new ArrayList<>())
                        .add(row);
            }
        }
        Deque<Step> steps = new ArrayDeque<>();
        children.getOrDefault(rootId, List.of()).forEach(row -> steps.push(new Step(row, rootSeed + row.id())));
        while (!steps.isEmpty()) {
            Step step = steps.pop();
            String id = step.row().id();
            String guid = Guids.hash(step.seed());
            Instance nested = nested(id);
            if (nested == null) {
                visitor.accept(new Member(guid, path, id, this));
            } else {
                visitor.accept(new Member(guid, join(path, id), nested.rootId, nested));
                nested.forEachMember(step.seed() + ".", join(path, id), visitor);
            }
            children.getOrDefault(id, List.of())
                    .forEach(row -> steps.push(new Step(row, step.seed() + "." + row.id())));
        }
    }
}
