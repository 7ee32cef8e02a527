package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The delta keys of an instance's entry, as a tree being filled in. A path is empty for the prefab's own rows. */
public final class Deltas {
    static final String OVERRIDES = "overrides";
    static final String NESTED_OVERRIDES = "nestedOverrides";
    static final String NESTED_STRUCTURE = "nestedStructure";
    static final String REMOVED = "removed";
    static final String REMOVED_TRAITS = "removedTraits";
    static final String ADDED = "added";
    static final String MOVED = "moved";

    private static final Pattern LOCAL_ID = Pattern.compile("0|[1-9][0-9]{0,8}");

    /** Numbers by value, ahead of any other text. */
    public static final Comparator<String> ID_ORDER = Comparator.<String>comparingInt(
                    id -> isLocalId(id) ? Integer.parseInt(id) : Integer.MAX_VALUE)
            .thenComparing(Comparator.naturalOrder());

    final ObjectNode tree;

    Deltas(ObjectNode tree) {
        this.tree = tree;
    }

    static boolean isLocalId(String id) {
        return LOCAL_ID.matcher(id).matches();
    }

    /** A localId as the text that keys use, however its number is spelled. */
    public static String idOf(JsonNode id) {
        return JsonTrees.isLong(id) ? Long.toString(id.longValue()) : id.asText();
    }

    public static JsonNode idNode(String id) {
        return isLocalId(id)
                ? JsonTrees.number(Long.parseLong(id))
                : JsonTrees.array().textNode(id);
    }

    /** The map from localId to traits. */
    ObjectNode overrides(String path) {
        return path.isEmpty()
                ? JsonTrees.objectIn(tree, OVERRIDES)
                : JsonTrees.objectIn(JsonTrees.objectIn(tree, NESTED_OVERRIDES), path);
    }

    /** What holds {@code removed}, {@code removedTraits} and {@code added}. */
    ObjectNode structure(String path) {
        return path.isEmpty() ? tree : JsonTrees.objectIn(JsonTrees.objectIn(tree, NESTED_STRUCTURE), path);
    }

    /** Puts ids and names into their fixed order. */
    void sort() {
        sortStructure(tree);
        sortOverrides(tree.path(OVERRIDES));
        sortKeys(tree.path(NESTED_OVERRIDES), ID_ORDER).forEach(Deltas::sortOverrides);
        sortKeys(tree.path(MOVED), ID_ORDER);
        for (JsonNode structure : sortKeys(tree.path(NESTED_STRUCTURE), ID_ORDER)) {
            sortStructure(sortKeys(structure, Comparator.naturalOrder()));
        }
    }

    private static void sortOverrides(JsonNode overrides) {
        sortKeys(overrides, ID_ORDER).forEach(traits -> sortKeys(traits, Comparator.naturalOrder()));
    }

    private static void sortStructure(JsonNode structure) {
        sortItems(structure.path(REMOVED));
        sortKeys(structure.path(REMOVED_TRAITS), ID_ORDER).forEach(Deltas::sortItems);
    }

    public static void sortItems(JsonNode list) {
        if (list instanceof ArrayNode array) {
            List<JsonNode> items = new ArrayList<>();
            array.forEach(items::add);
            array.removeAll();
            items.stream()
                    .distinct()
                    .sorted(Comparator.comparing(Deltas::idOf, ID_ORDER))
                    .forEach(array::add);
        }
    }

    /** Sorts an object in place, stably, and returns it. Anything else is left alone. */
    public static JsonNode sortKeys(JsonNode node, Comparator<String> order) {
        if (node instanceof ObjectNode object) {
            List<Map.Entry<String, JsonNode>> entries = new ArrayList<>();
            object.properties().forEach(entry -> entries.add(Map.entry(entry.getKey(), entry.getValue())));
            entries.sort(Map.Entry.comparingByKey(order));
            object.removeAll();
            entries.forEach(entry -> object.set(entry.getKey(), entry.getValue()));
        }
        return node;
    }

    /** The listed keys first, in that order, and then the others as they were. */
    public static Comparator<String> listedFirst(List<String> keys) {
        return Comparator.comparingInt(key -> keys.contains(key) ? keys.indexOf(key) : keys.size());
    }
}
