package dev.diorama.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts a scene's keys, traits and fields in the order that the world's writer gives them. */
final class KeyOrder {
    private KeyOrder() {}

    static void scene(ObjectNode scene, Schema schema) {
        sort(scene, SceneFormat.SCENE_KEYS);
        for (JsonNode entry : scene.path("entities")) {
            Entries.forEachNode(entry, node -> sort(node, SceneFormat.ADDED_KEYS));
            if (entry instanceof ObjectNode object) {
                sort(object, SceneFormat.ENTRY_KEYS);
            }
            Entries.forEachTraits(entry, (traits, isOverride) -> traits(traits, schema));
        }
    }

    private static void traits(ObjectNode traits, Schema schema) {
        List<String> names = new ArrayList<>();
        traits.fieldNames().forEachRemaining(names::add);
        Collections.sort(names);
        sort(traits, names);
        for (String name : names) {
            FieldSchema trait = schema.trait(name);
            if (trait != null) {
                fields(traits.get(name), trait);
            }
        }
    }

    private static void fields(JsonNode value, FieldSchema schema) {
        FieldSchema items = schema.items;
        if (items != null) {
            value.forEach(item -> fields(item, items));
        } else if (value instanceof ObjectNode record) {
            List<String> names = new ArrayList<>();
            for (FieldSchema field : schema.savedFields()) {
                names.add(field.name);
                names.addAll(field.formerNames);
                fields(record.path(field.name), field);
            }
            sort(record, names);
        }
    }

    /** The listed keys first, in that order, then the others as they were. */
    static void sort(ObjectNode object, List<String> first) {
        Map<String, JsonNode> sorted = new LinkedHashMap<>();
        for (String key : first) {
            if (object.has(key)) {
                sorted.put(key, object.get(key));
            }
        }
        object.properties().forEach(key -> sorted.putIfAbsent(key.getKey(), key.getValue()));
        object.removeAll().setAll(sorted);
    }

    /** The object under a member's key, made and put in its place among the others if there is none. */
    static ObjectNode member(ObjectNode members, String key) {
        if (members.get(key) instanceof ObjectNode held) {
            return held;
        }
        ObjectNode made = JsonTrees.object();
        insert(members, key, made);
        return made;
    }

    static void insert(ObjectNode members, String key, JsonNode value) {
        List<String> order = new ArrayList<>();
        members.fieldNames().forEachRemaining(order::add);
        int at = 0;
        while (at < order.size() && compare(order.get(at), key) < 0) {
            at++;
        }
        order.add(at, key);
        members.set(key, value);
        sort(members, order);
    }

    /** Step by step, with numbers by value. */
    private static int compare(String a, String b) {
        String[] left = a.split("\\.", -1);
        String[] right = b.split("\\.", -1);
        for (int at = 0; at < Math.min(left.length, right.length); at++) {
            int order = left[at].length() == right[at].length()
                    ? left[at].compareTo(right[at])
                    : left[at].length() - right[at].length();
            if (order != 0) {
                return order;
            }
        }
        return left.length - right.length;
    }
}
