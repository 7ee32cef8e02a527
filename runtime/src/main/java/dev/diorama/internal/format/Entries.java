package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Finds what a scene's entry or a prefab's row holds, however its deltas nest. Malformed parts are passed over. */
public final class Entries {
    public static final String ATTRIBUTES = "EntityAttributes";
    public static final String INSTANCE = "PrefabInstance";

    private Entries() {}

    /** Sees objects that map trait names to fields. */
    @FunctionalInterface
    public interface TraitsVisitor {
        /** Sees one entity's traits, or one member's overrides. */
        void visit(ObjectNode traits, boolean isOverride);
    }

    /** Visits an entry, then every node that it adds at any depth, parents first. */
    public static void forEachNode(JsonNode entry, Consumer<ObjectNode> visitor) {
        if (entry instanceof ObjectNode node) {
            visitor.accept(node);
            for (JsonNode child : nodesUnder(node)) {
                forEachNode(child, visitor);
            }
        }
    }

    /** The nodes that an entry or a node adds itself. */
    public static List<JsonNode> nodesUnder(JsonNode node) {
        List<JsonNode> nodes = new ArrayList<>();
        items(node.path("children")).forEach(nodes::add);
        items(node.path("added")).forEach(nodes::add);
        node.path("nestedStructure")
                .forEach(structure -> items(structure.path("added")).forEach(nodes::add));
        return nodes;
    }

    /** Visits the traits and overrides of an entry and of every node that it adds. */
    public static void forEachTraits(JsonNode entry, TraitsVisitor visitor) {
        forEachNode(entry, node -> forOwnTraits(node, visitor));
    }

    /** Visits the traits and overrides of one entry or node. */
    public static void forOwnTraits(JsonNode node, TraitsVisitor visitor) {
        if (node.path("traits") instanceof ObjectNode traits) {
            visitor.visit(traits, false);
        }
        visitOverrides(node.path("overrides"), visitor);
        node.path("nestedOverrides").forEach(overrides -> visitOverrides(overrides, visitor));
    }

    private static void visitOverrides(JsonNode overrides, TraitsVisitor visitor) {
        for (JsonNode member : overrides) {
            if (member instanceof ObjectNode traits) {
                visitor.visit(traits, true);
            }
        }
    }

    /** An array's items; none for any other value. */
    public static Iterable<JsonNode> items(JsonNode array) {
        return array.isArray() ? array : List.of();
    }

    /** One field of an entry's {@code EntityAttributes}. */
    public static JsonNode attribute(JsonNode entry, String field) {
        return entry.path("traits").path(ATTRIBUTES).path(field);
    }

    /** The guid that an entry gives its entity; empty if it gives none. */
    public static String guid(JsonNode entry) {
        String own = JsonTrees.string(entry.path("guid"));
        String attribute = JsonTrees.string(attribute(entry, "guid"));
        return attribute.isEmpty() || (!own.isEmpty() && entry.has("prefab")) ? own : attribute;
    }

    /** The prefab that an entry is an instance of; empty if it is none. */
    public static String prefab(JsonNode entry) {
        String named = JsonTrees.string(entry.path("prefab"));
        JsonNode instance = entry.path("traits").path(INSTANCE);
        if (!named.isEmpty() || !instance.isObject()) {
            return named;
        }
        JsonNode root = instance.path("rootInstanceId");
        boolean isRoot = root.isNumber()
                ? root.doubleValue() == 0 || root.equals(entry.path("id"))
                : JsonTrees.string(root).isEmpty() || root.textValue().equals(guid(entry));
        return isRoot ? JsonTrees.string(instance.path("source")) : "";
    }

    /** What to call an entry in a finding. */
    public static String label(JsonNode entry) {
        String name = JsonTrees.string(entry.path("name"));
        name = name.isEmpty() ? JsonTrees.string(attribute(entry, "name")) : name;
        name = name.isEmpty() ? guid(entry) : name;
        return name.isEmpty() ? "an unnamed entity" : "\"" + name + "\"";
    }
}
