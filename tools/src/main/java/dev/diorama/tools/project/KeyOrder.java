package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Deltas;
import dev.diorama.spi.form.ChoiceForm;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts a scene's keys, traits and fields in the order that the world's writer gives them. */
final class KeyOrder {
    private KeyOrder() {}

    static void scene(ObjectNode scene, Schema schema) {
        sort(scene, SceneFormat.SCENE_KEYS);
        for (JsonNode entry : scene.path("entities")) {
            Entries.forEachNode(
                    entry,
                    node -> sort(node, node.has("parentLocalId") ? SceneFormat.ADDED_KEYS : SceneFormat.ENTRY_KEYS));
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
        FieldSchema chosen = schema.caseOf(value);
        if (chosen != null) {
            fields(value, chosen);
            sort((ObjectNode) value, List.of(ChoiceForm.TYPE));
        } else if (items != null && schema.kind.equals("optional")) {
            fields(value, items);
        } else if (items != null) {
            value.forEach(item -> fields(item, items));
        } else if (value instanceof ObjectNode record) {
            schema.savedFields().forEach(field -> fields(record.path(field.name), field));
            sort(record, schema.keyOrder);
        }
    }

    /** The listed keys first, in that order, then the others as they were. */
    static void sort(ObjectNode object, List<String> first) {
        if (isSorted(object, first)) {
            return;
        }
        Map<String, JsonNode> sorted = new LinkedHashMap<>();
        for (String key : first) {
            if (object.has(key)) {
                sorted.put(key, object.get(key));
            }
        }
        object.properties().forEach(key -> sorted.putIfAbsent(key.getKey(), key.getValue()));
        object.removeAll().setAll(sorted);
    }

    private static boolean isSorted(ObjectNode object, List<String> first) {
        Iterator<String> keys = object.fieldNames();
        for (String key : first) {
            if (object.has(key) && !keys.next().equals(key)) {
                return false;
            }
        }
        return true;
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
        while (at < order.size() && Deltas.ID_ORDER.compare(order.get(at), key) < 0) {
            at++;
        }
        if (!members.has(key)) {
            order.add(at, key);
        }
        members.set(key, value);
        sort(members, order);
    }

    /** Adds an id to the list under a key, which stays sorted. */
    static void addId(ObjectNode owner, String key, String id) {
        List<JsonNode> ids = new ArrayList<>();
        Entries.items(owner.path(key)).forEach(ids::add);
        ids.add(Deltas.idNode(id));
        ids.sort(Comparator.comparing(Deltas::idOf, Deltas.ID_ORDER));
        owner.set(key, JsonTrees.array().addAll(ids));
    }
}
