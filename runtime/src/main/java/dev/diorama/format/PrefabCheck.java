package dev.diorama.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks one prefab file. */
record PrefabCheck(Validation validation, Findings findings, JsonNode prefab) {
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
        Instance self = Instance.ofFile(validation.files.prefabs, prefab);
        if (!rows.containsKey(self.rootId)) {
            findings.error(
                    "invalid-local-id",
                    prefab.has("rootLocalId") ? prefab.get("rootLocalId") : prefab.get("entities"),
                    "The prefab's root is localId " + self.rootId + ", but no row has it.");
        }
        parents(rows, self);
        for (NodeCheck.Reference reference : nodes.references) {
            String key = Instance.idOf(reference.value());
            if (!key.equals("0") && MEMBER_KEY.matcher(key).matches() && self.lacks(key)) {
                findings.error(
                        "dangling-reference",
                        reference.value(),
                        reference.path() + " names the member " + key + ", which this prefab does not have.");
            }
        }
    }

    private Map<String, JsonNode> rowsById() {
        Map<String, JsonNode> rows = new LinkedHashMap<>();
        JsonNode next = prefab.path("nextLocalId");
        for (JsonNode row : prefab.path("entities")) {
            JsonNode id = row.path("localId");
            if (!JsonTrees.isInt(id) || id.intValue() < 1) {
                findings.error(
                        "invalid-local-id",
                        row.has("localId") ? id : row,
                        "A prefab's row needs a \"localId\" that is a whole number from 1.");
            } else if (rows.putIfAbsent(Instance.idOf(id), row) != null) {
                findings.error(
                        "invalid-local-id", id, "Two rows have the localId " + id.intValue() + ". Give each its own.");
            } else if (JsonTrees.isInt(next) && next.intValue() <= id.intValue()) {
                findings.warning(
                        "invalid-local-id", next, "\"nextLocalId\" must be above every row's localId. Raise it.");
            }
        }
        return rows;
    }

    private void parents(Map<String, JsonNode> rows, Instance self) {
        Map<String, String> parents = new LinkedHashMap<>();
        Map<String, JsonNode> places = new HashMap<>();
        rows.forEach((id, row) -> {
            JsonNode value = Entries.attribute(row, "parentId");
            String parent = value.isTextual() || JsonTrees.isLong(value) ? Instance.idOf(value) : "";
            if (parent.isEmpty() || parent.equals("0")) {
                return;
            }
            if (self.lacks(parent)) {
                findings.error(
                        "dangling-parent",
                        value,
                        "The parent of " + Entries.label(row) + " is " + parent + ", but no row has that localId.");
            }
            parents.put(id, parent.split("\\.", -1)[0]);
            places.put(id, value);
        });
        for (String id : ParentCycles.in(parents)) {
            findings.error(
                    "parent-cycle",
                    places.getOrDefault(id, prefab),
                    "Row " + id + " is its own ancestor. Give it another parent.");
        }
    }
}
