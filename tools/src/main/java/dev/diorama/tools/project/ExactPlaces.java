package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** Gives the loader's findings about one file the place of the key that is at fault, rather than of its entry or value. */
final class ExactPlaces {
    private final String file;
    private final Map<Place, JsonNode> nodes = new HashMap<>();

    private final NavigableSet<Place> keys =
            new TreeSet<>(Comparator.comparingInt(Place::line).thenComparingInt(Place::column));

    ExactPlaces(String file, JsonNode tree) {
        this.file = file;
        tree.forEach(this::addKeys);
        tree.path("entities")
                .forEach(entry -> Entries.forEachNode(entry, node -> nodes.put(JsonTrees.placeOf(file, node), node)));
    }

    private void addKeys(JsonNode node) {
        keys.add(JsonTrees.placeOf(file, node));
        node.forEach(this::addKeys);
    }

    Place of(Problem problem) {
        JsonNode node = nodes.get(problem.place());
        JsonNode at = node == null ? MissingNode.getInstance() : culprit(problem, node);
        Place key = keys.floor(problem.place());
        return at.isMissingNode() ? Objects.requireNonNullElse(key, problem.place()) : JsonTrees.placeOf(file, at);
    }

    private static JsonNode culprit(Problem problem, JsonNode node) {
        JsonNode parent = node.has("moved") ? node.get("moved") : Entries.attribute(node, "parentId");
        return switch (problem.code()) {
            case "parent-cycle" -> parent;
            case "dangling-parent", "cross-scene-parent" -> node.has("moved") ? quoted(problem, node) : parent;
            case "duplicate-guid" -> node.has("guid") ? node.get("guid") : Entries.attribute(node, "guid");
            case "missing-prefab", "prefab-cycle" -> prefabKey(node);
            case "dangling-reference", "wrong-target" -> quoted(problem, traitNamedFirst(problem, node));
            case "persistent-child" -> node.path("traits").path("Persistent");
            default -> MissingNode.getInstance();
        };
    }

    /** Where an instance names its prefab. */
    static JsonNode prefabKey(JsonNode node) {
        return node.has("prefab")
                ? node.get("prefab")
                : node.path("traits").path(Entries.INSTANCE).path("source");
    }

    private static JsonNode traitNamedFirst(Problem problem, JsonNode node) {
        JsonNode trait = node.path("traits").path(problem.message().split("\\.", 2)[0]);
        return trait.isMissingNode() ? node : trait;
    }

    /** The first value inside a node that the message quotes, other than a name. */
    private static JsonNode quoted(Problem problem, JsonNode node) {
        if (node.isValueNode()) {
            return problem.message().contains("\"" + node.asText() + "\"") ? node : MissingNode.getInstance();
        }
        JsonNode name = node.path("name");
        return node.valueStream()
                .filter(child -> !child.equals(name))
                .map(child -> quoted(problem, child))
                .filter(found -> !found.isMissingNode())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
