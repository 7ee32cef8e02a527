package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.schema.NearNames;
import dev.diorama.tools.schema.TraitWalk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks one scene or prefab against the schema and the project's assets. Unlike a load it names every use of a bad key
 * or value, with the nearest good one. What the file means is not its business.
 */
final class SchemaCheck extends TraitWalk {
    /** The prefabs that the file names. */
    final Set<String> prefabPaths = new LinkedHashSet<>();

    private final ProjectFiles files;
    private final ProjectGuids guids;
    private final FileFindings findings;

    SchemaCheck(ProjectFiles files, ProjectGuids guids, FileFindings findings) {
        super(files.schema);
        this.files = files;
        this.guids = guids;
        this.findings = findings;
    }

    void scene(JsonNode scene) {
        top(scene, SceneFormat.SCENE_KEYS);
        findings.expectKey(scene, "createdAt", JsonNode::isTextual, "a string");
        findings.expectKey(scene, "baseScene", base -> base.isTextual() || base.isNull(), "a scene's id");
        findings.expectKey(scene, "resources", JsonNode::isArray, "a list");
        findings.expectKey(scene, "prefabHashes", JsonNode::isObject, "an object");
        Set<Long> ids = new HashSet<>();
        for (JsonNode entry : scene.path("entities")) {
            findings.unknownKeys(entry, SceneFormat.ENTRY_KEYS, "id");
            findings.expectKey(entry, "id", JsonTrees::isLong, "a whole number");
            JsonNode id = entry.path("id");
            if (JsonTrees.isLong(id) && !ids.add(id.longValue())) {
                findings.error(
                        "duplicate-entity-id",
                        id,
                        "Two entries have the id " + id.longValue() + ". Give each its own.");
            }
            Entries.forEachNode(entry, this::node);
        }
    }

    void prefab(JsonNode prefab) {
        top(prefab, SceneFormat.PREFAB_KEYS);
        findings.expectKey(prefab, "name", JsonNode::isTextual, "a string");
        findings.expectKey(prefab, "rootLocalId", JsonTrees::isInt, "a whole number");
        findings.expectKey(prefab, "nextLocalId", JsonTrees::isInt, "a whole number");
        JsonNode next = prefab.path("nextLocalId");
        for (JsonNode row : prefab.path("entities")) {
            findings.unknownKeys(row, SceneFormat.ROW_KEYS);
            if (JsonTrees.isInt(next) && next.intValue() <= row.path("localId").asInt()) {
                findings.warning("bad-structure", next, "\"nextLocalId\" must be above every row's localId. Raise it.");
            }
            Entries.forEachNode(row, this::node);
        }
    }

    private void top(JsonNode tree, List<String> keys) {
        findings.unknownKeys(tree, keys);
        findings.expectKey(tree, "id", JsonNode::isTextual, "a string");
        findings.expectKey(tree, "traitVersions", JsonNode::isObject, "an object");
        tree.path("traitVersions")
                .forEach(version -> findings.expect("A trait's version", version, JsonTrees::isInt, "a whole number"));
    }

    private void node(JsonNode node) {
        for (String key : List.of("name", "guid", "prefab")) {
            findings.expectKey(node, key, JsonNode::isTextual, "a string");
        }
        for (JsonNode added : Entries.nodesUnder(node)) {
            findings.unknownKeys(added, SceneFormat.ADDED_KEYS);
        }
        Entries.forOwnTraits(node, (traits, isOverride) -> traits(traits));
        String prefab = Entries.prefab(node);
        if (!prefab.isEmpty()) {
            asset("prefab", "prefab", prefab, ExactPlaces.prefabKey(node));
        }
    }

    @Override
    public void unknownTrait(String name, JsonNode fields) {
        String hint = NearNames.hint(name, schema.names());
        if (schema.hasGameTraits() || !hint.isEmpty()) {
            findings.warning("unknown-trait", fields, "No trait is called \"" + name + "\"." + hint);
        }
    }

    @Override
    public void mismatch(String code, JsonNode at, String message) {
        if (code.equals("unknown-field")) {
            findings.warning(code, at, message);
        } else {
            findings.error(code, at, message);
        }
    }

    @Override
    public void outOfRange(JsonNode at, String message) {
        findings.warning("out-of-range", at, message);
    }

    @Override
    public void bindingTarget(String path, JsonNode target) {
        String guid = JsonTrees.string(target);
        if (!guid.isEmpty() && !AssetPaths.isPrefab(findings.file()) && !guids.has(guid, findings.file())) {
            findings.error(
                    "dangling-reference",
                    target,
                    path + " names the entity \"" + guid + "\", which no scene of the project has.");
        }
    }

    @Override
    public void asset(String path, String kind, String reference, JsonNode at) {
        boolean isFontFamily = path.equals("UIElement") && kind.equals("font");
        // The source of an instance is checked once, as its prefab.
        if (AssetIds.isUrl(reference) || isFontFamily || path.equals(Entries.INSTANCE + ".source")) {
            return;
        }
        if (AssetIds.isInternalPath(reference)) {
            findings.error("invalid-asset-reference", at, AssetIds.internalPathRefusal(reference));
            return;
        }
        AssetEntry entry = files.index().find(reference);
        if (kind.equals("prefab") && (entry == null || !entry.type().equals("prefab"))) {
            findings.error(
                    "missing-prefab",
                    at,
                    entry == null
                            ? "No prefab of the project has the id \"" + reference + "\"." + nearId(reference)
                            : "This guid names " + entry.path() + ", which is not a *.prefab.json file.");
        } else if (entry == null && !AssetIds.isGuid(reference)) {
            AssetEntry byPath = files.index().at(reference);
            findings.error(
                    "invalid-asset-reference",
                    at,
                    path + " holds \"" + reference + "\", which is neither a URL nor the id of a file."
                            + (byPath == null ? nearId(reference) : " That file's guid is \"" + byPath.guid() + "\"."));
        } else if (entry == null) {
            findings.error(
                    "unresolved-asset",
                    at,
                    path + " names the " + kind + " \"" + reference + "\", but no file of the project has that guid.");
        } else if (!files.exists(entry.path())) {
            findings.error(
                    "unresolved-asset", at, path + " names " + entry.path() + ", of which only the sidecar is left.");
        } else if (kind.equals("prefab")) {
            prefabPaths.add(entry.path());
        }
    }

    /** Ids that people write by hand get typos. */
    private String nearId(String reference) {
        List<String> ids = new ArrayList<>();
        files.index().entries().forEach(entry -> ids.add(entry.guid()));
        ids.removeIf(AssetIds::isGuid);
        return NearNames.hint(reference, ids);
    }
}
