package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The prefab files that one run has read, and how large each is once expanded. Nothing is expanded to learn that. */
final class Prefabs {
    private final Function<String, @Nullable JsonNode> reader;
    private final Map<String, Optional<JsonNode>> trees = new HashMap<>();
    private final Map<String, Size> sizes = new HashMap<>();
    private final Map<String, PrefabShape> shapes = new HashMap<>();
    private final Schema schema;

    private record Size(long entities, int depth) {}

    /** Takes what gives the tree behind a guid, or null if it is missing or broken. */
    Prefabs(Schema schema, Function<String, @Nullable JsonNode> reader) {
        this.schema = schema;
        this.reader = reader;
    }

    private @Nullable JsonNode tree(String guid) {
        return trees.computeIfAbsent(guid, key -> Optional.ofNullable(key.isEmpty() ? null : reader.apply(key)))
                .orElse(null);
    }

    /**
     * How many entities an instance has, or any number above the limit.
     *
     * @throws ProblemException with no place, if the prefab contains itself or nests too deeply
     */
    long count(String guid) {
        return measure(guid, new ArrayList<>()).entities();
    }

    /** Whether a prefab can be expanded within the limits. */
    boolean isUsable(String guid) {
        try {
            return tree(guid) != null && count(guid) <= SceneFormat.MAX_ENTITIES;
        } catch (ProblemException refused) {
            return false;
        }
    }

    /** A prefab's members; null unless it is usable. */
    @Nullable
    PrefabShape shape(String guid) {
        JsonNode tree = shapes.containsKey(guid) || !isUsable(guid) ? null : tree(guid);
        if (tree != null) {
            shapes.put(guid, new PrefabShape(tree, schema, this::shape));
        }
        return shapes.get(guid);
    }

    /** The members of a prefab's tree. If it is not within the limits, only those of its own rows. */
    PrefabShape shapeOf(JsonNode tree) {
        boolean fits;
        try {
            fits = measureRows(tree, new ArrayList<>()).entities() <= SceneFormat.MAX_ENTITIES;
        } catch (ProblemException refused) {
            fits = false;
        }
        return new PrefabShape(tree, schema, fits ? this::shape : guid -> null);
    }

    private Size measure(String guid, List<String> outer) {
        if (outer.contains(guid)) {
            List<String> names = new ArrayList<>();
            outer.subList(outer.indexOf(guid), outer.size()).forEach(each -> names.add(nameOf(each)));
            throw new ProblemException(
                    "prefab-cycle",
                    Place.NOWHERE,
                    "A prefab contains itself: " + String.join(" > ", names) + " > " + nameOf(guid)
                            + ". Remove one of those rows.");
        }
        JsonNode tree = tree(guid);
        if (tree == null) {
            return new Size(1, 0);
        }
        Size size = sizes.get(guid);
        if (outer.size() + (size == null ? 1 : size.depth()) > SceneFormat.MAX_PREFAB_DEPTH) {
            throw new ProblemException(
                    "limit-exceeded",
                    Place.NOWHERE,
                    "Prefabs nest deeper here than the limit of " + SceneFormat.MAX_PREFAB_DEPTH + ".");
        }
        if (size == null) {
            outer.add(guid);
            size = measureRows(tree, outer);
            outer.remove(outer.size() - 1);
            sizes.put(guid, size);
        }
        return size;
    }

    private Size measureRows(JsonNode tree, List<String> outer) {
        List<String> nested = new ArrayList<>();
        tree.path("entities")
                .forEach(row -> Entries.forEachNode(row, node -> nested.add(JsonTrees.string(node.path("prefab")))));
        long entities = 0;
        int depth = 0;
        for (String child : nested) {
            Size size = measure(child, outer);
            entities = Math.min(entities + size.entities(), SceneFormat.MAX_ENTITIES + 1L);
            depth = Math.max(depth, size.depth());
        }
        return new Size(entities, depth + 1);
    }

    private String nameOf(String guid) {
        JsonNode tree = tree(guid);
        return tree == null ? guid : tree.path("name").asText(guid);
    }
}
