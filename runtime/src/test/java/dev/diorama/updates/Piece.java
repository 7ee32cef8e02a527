package dev.diorama.updates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One entity of the naive model.
 *
 * @param values by "Trait.field", as JSON text; a trait's own name marks that it is there
 */
record Piece(String parent, SortedMap<String, String> values) {
    static final String ACTIVE = "EntityAttributes.isActive";
    static final String TARGET = "Aim.targetId";
    static final String NONE = "\"\"";

    static Piece of(JsonNode traits) {
        Piece piece = new Piece(traits.at("/EntityAttributes/parentId").asText(), new TreeMap<>());
        traits.forEachEntry((trait, fields) -> {
            if (!trait.equals("PrefabInstance") && !trait.equals("EntityAttributes")) {
                piece.values.put(trait, "");
                piece.flatten(trait, fields);
            }
        });
        piece.values.put("EntityAttributes", "");
        piece.values.put(ACTIVE, traits.at("/EntityAttributes/isActive").asText());
        return piece;
    }

    private void flatten(String path, JsonNode record) {
        record.forEachEntry((field, value) -> {
            if (value.isObject()) {
                flatten(path + "." + field, value);
            } else {
                values.put(path + "." + field, JsonTrees.text(value));
            }
        });
    }

    ObjectNode traits() {
        ObjectNode traits = JsonTrees.object();
        values.forEach((path, value) -> {
            List<String> keys = List.of(path.split("\\.", -1));
            ObjectNode holder = traits;
            for (String key : value.isEmpty() ? keys : keys.subList(0, keys.size() - 1)) {
                holder = JsonTrees.objectIn(holder, key);
            }
            if (!value.isEmpty()) {
                holder.set(keys.get(keys.size() - 1), JsonTrees.parse("", value));
            }
        });
        return traits;
    }

    Piece under(String other) {
        return new Piece(other, new TreeMap<>(values));
    }

    SortedMap<String, String> trait(String name) {
        return values.subMap(name, name + "/");
    }

    /** Whether one entity is another or lies above it. */
    static boolean isAbove(Map<String, Piece> scene, String upper, String lower) {
        for (String at = lower; scene.containsKey(at); at = scene.get(at).parent) {
            if (at.equals(upper)) {
                return true;
            }
        }
        return false;
    }
}
