package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Checks one prefab file. */
record PrefabCheck(Validation validation, FileFindings findings, JsonNode prefab) {
    /** Any other string is the guid of an entity outside, which only a scene can resolve. */
    private static final Pattern MEMBER_KEY = Pattern.compile("\\d{1,9}(\\..+)?");

    void run() {
        NodeCheck nodes = new NodeCheck(validation, findings, true);
        nodes.top(prefab, SceneFormat.PREFAB_KEYS);
        findings.expectKey(prefab, "name", JsonNode::isTextual, "a string");
        findings.expectKey(prefab, "rootLocalId", JsonTrees::isInt, "a whole number");
        findings.expectKey(prefab, "nextLocalId", JsonTrees::isInt, "a whole number");
        prefab.path("entities").forEach(nodes::entry);
        Map<String, JsonNode> rows = rowsById();
        Predicate<String> lacks = absenceTest(rows);
        String rootId = PrefabShape.rootIdOf(prefab);
        if (!rows.containsKey(rootId)) {
            findings.error(
                    "bad-structure",
                    prefab.has("rootLocalId") ? prefab.get("rootLocalId") : prefab.get("entities"),
                    "The prefab's root is localId " + rootId + ", but no row has it.");
        }
        parents(rows, lacks);
        for (NodeCheck.Reference reference : nodes.references) {
            String key = PrefabShape.idOf(reference.value());
            if (!key.equals("0") && MEMBER_KEY.matcher(key).matches() && lacks.test(key)) {
                findings.error(
                        "dangling-reference",
                        reference.value(),
                        reference.path() + " names the member " + key + ", which this prefab does not have.");
            }
        }
    }

    /** Tells which member keys name nothing. Nested prefabs are expanded only for a key that is no row's. */
    private Predicate<String> absenceTest(Map<String, JsonNode> rows) {
        List<PrefabShape> expanded = new ArrayList<>();
        return key -> {
            if (rows.containsKey(key)) {
                return false;
            }
            if (expanded.isEmpty()) {
                expanded.add(validation.files.prefabs.shapeOf(prefab));
            }
            return expanded.get(0).lacks(key);
        };
    }

    private Map<String, JsonNode> rowsById() {
        Map<String, JsonNode> rows = new LinkedHashMap<>();
        JsonNode next = prefab.path("nextLocalId");
        for (JsonNode row : prefab.path("entities")) {
            JsonNode id = row.path("localId");
            if (!JsonTrees.isInt(id) || id.intValue() < 1) {
                findings.error(
                        "bad-structure",
                        row.has("localId") ? id : row,
                        "A prefab's row needs a \"localId\" that is a whole number from 1.");
            } else if (rows.putIfAbsent(PrefabShape.idOf(id), row) != null) {
                findings.error(
                        "bad-structure", id, "Two rows have the localId " + id.intValue() + ". Give each its own.");
            } else if (JsonTrees.isInt(next) && next.intValue() <= id.intValue()) {
                findings.warning("bad-structure", next, "\"nextLocalId\" must be above every row's localId. Raise it.");
            }
        }
        return rows;
    }

    private void parents(Map<String, JsonNode> rows, Predicate<String> lacks) {
        Map<String, String> parents = new LinkedHashMap<>();
        Map<String, JsonNode> places = new HashMap<>();
        rows.forEach((id, row) -> {
            JsonNode value = Entries.attribute(row, "parentId");
            String parent = value.isTextual() || JsonTrees.isLong(value) ? PrefabShape.idOf(value) : "";
            if (parent.isEmpty() || parent.equals("0")) {
                return;
            }
            if (lacks.test(parent)) {
                findings.error(
                        "dangling-parent",
                        value,
                        "The parent of " + Entries.label(row) + " is " + parent + ", but no row has that localId.");
            }
            parents.put(id, parent.split("\\.", -1)[0]);
            places.put(id, value);
        });
        if (rows.values().stream().anyMatch(Entries::movesMembers)) {
            // A row under a member is then not always under that member's row.
            parents.clear();
            parents.putAll(validation.files.prefabs.shapeOf(prefab).parentKeys());
        }
        for (String id : ParentCycles.in(parents)) {
            findings.error(
                    "parent-cycle",
                    places.getOrDefault(id, prefab),
                    "Row " + id + " is its own ancestor. Give it another parent.");
        }
    }
}
