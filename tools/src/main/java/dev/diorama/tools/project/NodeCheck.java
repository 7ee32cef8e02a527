package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIds;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.NearNames;
import dev.diorama.tools.schema.TraitWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what scenes' entries and prefabs' rows share: keys, traits, assets and an instance's deltas. */
final class NodeCheck extends TraitWalk {
    static final String PARENT = "EntityAttributes.parentId";

    private static final List<String> STRUCTURE_KEYS = List.of("removed", "removedTraits", "added");

    /** The references to entities that were met, but for parents. The caller knows what they may name. */
    final List<Reference> references = new ArrayList<>();

    private final Validation validation;
    private final FileFindings findings;
    private final boolean isInPrefab;
    private long entities;

    record Reference(String path, List<String> requires, JsonNode value) {}

    NodeCheck(Validation validation, FileFindings findings, boolean isInPrefab) {
        super(validation.files.schema);
        this.validation = validation;
        this.findings = findings;
        this.isInPrefab = isInPrefab;
    }

    /** Checks the keys that the tops of scenes and prefabs share. */
    void top(JsonNode tree, List<String> keys) {
        findings.unknownKeys(tree, keys);
        findings.expectKey(tree, "id", JsonNode::isTextual, "a string");
        findings.expectKey(tree, "traitVersions", JsonNode::isObject, "an object");
        tree.path("traitVersions")
                .forEach(version -> findings.expect("A trait's version", version, JsonTrees::isInt, "a whole number"));
    }

    /** Checks an entry or a row, and the nodes that it adds. */
    void entry(JsonNode entry) {
        if (!findings.expect("An entity", entry, JsonNode::isObject, "an object")) {
            return;
        }
        boolean wasWithinLimit = entities <= SceneFormat.MAX_ENTITIES;
        if (isInPrefab) {
            findings.unknownKeys(entry, SceneFormat.ROW_KEYS);
        } else {
            findings.unknownKeys(entry, SceneFormat.ENTRY_KEYS, "id");
        }
        Entries.forEachNode(entry, this::node);
        if (wasWithinLimit && entities > SceneFormat.MAX_ENTITIES) {
            findings.error(
                    "limit-exceeded",
                    entry,
                    "With its prefabs expanded, the file passes the limit of 16 million entities here.");
        }
    }

    private void node(JsonNode node) {
        for (String key : List.of("name", "guid", "prefab")) {
            findings.expectKey(node, key, JsonNode::isTextual, "a string");
        }
        for (String key : List.of("traits", "overrides", "nestedOverrides", "nestedStructure", "moved")) {
            findings.expectKey(node, key, JsonNode::isObject, "an object");
        }
        addedNodes(node, "children");
        Entries.forOwnTraits(node, (traits, isOverride) -> traits(traits));
        String prefab = Entries.prefab(node);
        if (prefab.isEmpty()) {
            entities++;
            requiredTraits(node.path("traits"));
        }
        deltas(node, prefab.isEmpty() ? null : instance(node, prefab));
    }

    private void requiredTraits(JsonNode traits) {
        for (Map.Entry<String, JsonNode> held : traits.properties()) {
            FieldSchema trait = schema.trait(held.getKey());
            for (String required : trait == null ? List.<String>of() : trait.requires) {
                if (!traits.has(schema.keyIn(traits, required)) && !required.equals(Entries.ATTRIBUTES)) {
                    findings.warning(
                            "missing-required-trait",
                            held.getValue(),
                            held.getKey() + " requires " + required + ", which a load adds at its defaults.");
                }
            }
        }
    }

    private @Nullable Instance instance(JsonNode node, String prefab) {
        JsonNode at = node.has("prefab")
                ? node.get("prefab")
                : node.path("traits").path(Entries.INSTANCE).path("source");
        if (prefab.equals(Entries.guid(node))) {
            findings.error("prefab-cycle", at, "This entity names itself as its prefab. Give the prefab file's id.");
            return null;
        }
        asset("prefab", "prefab", prefab, at);
        try {
            entities += validation.files.prefabs.count(prefab);
        } catch (ProblemException refused) {
            findings.error(refused.problem().code(), at, refused.problem().message());
        }
        return Instance.of(validation.files.prefabs, node);
    }

    private void deltas(JsonNode node, @Nullable Instance instance) {
        overrides(node.path("overrides"), "", instance);
        structure(node, "", instance);
        for (Map.Entry<String, JsonNode> nested : node.path("nestedOverrides").properties()) {
            findings.expect("A nested instance's overrides", nested.getValue(), JsonNode::isObject, "an object");
            overrides(nested.getValue(), nested.getKey(), instance);
        }
        for (Map.Entry<String, JsonNode> nested : node.path("nestedStructure").properties()) {
            findings.expect("A nested instance's structure", nested.getValue(), JsonNode::isObject, "an object");
            findings.unknownKeys(nested.getValue(), STRUCTURE_KEYS);
            structure(nested.getValue(), nested.getKey(), instance);
        }
        for (Map.Entry<String, JsonNode> move : node.path("moved").properties()) {
            member(instance, "", move.getKey(), move.getValue());
            JsonNode parent = move.getValue();
            if (findings.expect("A new parent", parent, to -> to.isTextual() || JsonTrees.isInt(to), "a guid")) {
                references.add(new Reference("The new parent of member " + move.getKey(), List.of(), parent));
            }
        }
    }

    private void overrides(JsonNode overrides, String path, @Nullable Instance instance) {
        for (Map.Entry<String, JsonNode> member : overrides.properties()) {
            findings.expect("A member's overrides", member.getValue(), JsonNode::isObject, "an object of traits");
            member(instance, path, member.getKey(), member.getValue());
        }
    }

    private void structure(JsonNode structure, String path, @Nullable Instance instance) {
        findings.expectKey(structure, "removed", JsonNode::isArray, "a list of localIds");
        findings.expectKey(structure, "removedTraits", JsonNode::isObject, "an object");
        addedNodes(structure, "added");
        Entries.items(structure.path("removed")).forEach(id -> localId(instance, path, id));
        for (Map.Entry<String, JsonNode> member :
                structure.path("removedTraits").properties()) {
            member(instance, path, member.getKey(), member.getValue());
            findings.expect("A member's removed traits", member.getValue(), JsonNode::isArray, "a list of names");
            member.getValue().forEach(name -> findings.expect("A removed trait", name, JsonNode::isTextual, "a name"));
        }
        for (JsonNode added : Entries.items(structure.path("added"))) {
            if (added.has("parentLocalId")) {
                localId(instance, path, added.get("parentLocalId"));
            }
        }
    }

    private void addedNodes(JsonNode owner, String key) {
        findings.expectKey(owner, key, JsonNode::isArray, "a list");
        for (JsonNode added : Entries.items(owner.path(key))) {
            findings.expect("An added entity", added, JsonNode::isObject, "an object");
            findings.unknownKeys(added, SceneFormat.ADDED_KEYS);
        }
    }

    private void localId(@Nullable Instance instance, String path, JsonNode id) {
        if (findings.expect("A localId", id, value -> JsonTrees.isInt(value) || value.isTextual(), "a whole number")) {
            member(instance, path, PrefabShape.idOf(id), id);
        }
    }

    private void member(@Nullable Instance instance, String path, String id, JsonNode at) {
        String key = new Member.Address(path, id).key();
        if (instance != null && instance.lacks(key)) {
            findings.error(
                    "stale-override",
                    at,
                    "The prefab has no member " + key + ". Remove this, or restore that row of the prefab.");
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
    public JsonNode leaf(String path, FieldSchema field, JsonNode value) {
        if (field.kind.equals("entity") && !path.equals(PARENT)) {
            references.add(new Reference(path, field.requires, value));
        }
        return value;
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
        AssetEntry entry = validation.files.index().find(reference);
        if (kind.equals("prefab") && (entry == null || !entry.type().equals("prefab"))) {
            findings.error(
                    "missing-prefab",
                    at,
                    entry == null
                            ? "No prefab of the project has the id \"" + reference + "\"." + nearId(reference)
                            : "This guid names " + entry.path() + ", which is not a *.prefab.json file.");
        } else if (entry == null && !AssetIds.isGuid(reference)) {
            AssetEntry byPath = validation.files.index().at(reference);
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
        } else if (!validation.files.exists(entry.path())) {
            findings.error(
                    "unresolved-asset", at, path + " names " + entry.path() + ", of which only the sidecar is left.");
        } else if (kind.equals("prefab")) {
            validation.reach(entry.path());
        }
    }

    /** Ids that people write by hand get typos. */
    private String nearId(String reference) {
        List<String> ids = new ArrayList<>();
        validation.files.index().entries().forEach(entry -> ids.add(entry.guid()));
        ids.removeIf(AssetIds::isGuid);
        return NearNames.hint(reference, ids);
    }
}
