package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks one scene file that is at the current version. */
final class SceneCheck {
    private final Validation validation;
    private final FileFindings findings;
    private final ObjectNode scene;
    private final Identities identities;
    private final Map<String, JsonNode> entries = new HashMap<>();

    SceneCheck(Validation validation, FileFindings findings, ObjectNode scene) {
        this.validation = validation;
        this.findings = findings;
        this.scene = scene;
        identities = new Identities(findings.file(), scene);
        identities.entities.forEach(entity -> entries.putIfAbsent(entity.guid(), entity.node()));
    }

    void run() {
        NodeCheck nodes = new NodeCheck(validation, findings, false);
        nodes.top(scene, SceneFormat.SCENE_KEYS);
        if (!scene.has("version")) {
            validation.report(SceneFormat.missingVersion(findings.file()));
        }
        findings.expectKey(scene, "createdAt", JsonNode::isTextual, "a string");
        findings.expectKey(scene, "baseScene", base -> base.isTextual() || base.isNull(), "a scene's id");
        findings.expectKey(scene, "resources", JsonNode::isArray, "a list");
        findings.expectKey(scene, "prefabHashes", JsonNode::isObject, "an object");
        scene.path("entities").forEach(nodes::entry);
        ids();
        SceneOutline outline = new SceneOutline(scene, identities, validation.files.schema, findings);
        references(nodes.references, outline, validation.composition.around(outline));
    }

    private void ids() {
        Set<Long> seen = new HashSet<>();
        for (Entity entity : identities.entities) {
            findings.expectKey(entity.node(), "id", JsonTrees::isLong, "a whole number");
            JsonNode id = entity.node().path("id");
            if (JsonTrees.isLong(id) && !seen.add(id.longValue())) {
                findings.error(
                        "duplicate-entity-id",
                        id,
                        "Two entries have the id " + id.longValue() + ". Give each its own.");
            }
        }
    }

    private void references(List<NodeCheck.Reference> references, SceneOutline outline, List<SceneOutline> around) {
        Set<String> missing = new HashSet<>();
        identities.entities.forEach(entity -> missing.add(parentOf(entity)));
        references.forEach(reference -> missing.add(identities.target(reference.value())));
        missing.remove("");
        Map<String, String> anchors = outline.claim(missing, validation.files.prefabs);
        Map<String, String> elsewhere = new HashMap<>();
        for (SceneOutline other : around) {
            other.claim(missing, validation.files.prefabs).keySet().forEach(guid -> elsewhere.put(guid, other.path));
        }
        parents(anchors, elsewhere);
        // A streamed cell or an additive scene may refer into any other scene. A number never leaves its file.
        Set<String> dangling = new HashSet<>();
        for (NodeCheck.Reference reference : references) {
            if (reference.value().isTextual()
                    && missing.contains(reference.value().textValue())) {
                dangling.add(reference.value().textValue());
            }
        }
        validation.composition.claimAnywhere(dangling, outline);
        for (NodeCheck.Reference reference : references) {
            String target = identities.target(reference.value());
            if (reference.value().isNumber() ? missing.contains(target) : dangling.contains(target)) {
                findings.error(
                        "dangling-reference",
                        reference.value(),
                        reference.path() + " names the entity " + JsonTrees.describe(reference.value())
                                + ", which no scene of the project has.");
            } else if (entries.containsKey(target)) {
                requiredOfTarget(reference, entries.get(target));
            }
        }
    }

    private void requiredOfTarget(NodeCheck.Reference reference, JsonNode target) {
        Schema schema = validation.files.schema;
        for (String required : reference.requires()) {
            if (Entries.prefab(target).isEmpty() && !traitsOf(target).contains(schema.currentName(required))) {
                findings.error(
                        "wrong-target",
                        reference.value(),
                        reference.path() + " must name an entity with " + required + ", and " + Entries.label(target)
                                + " has none.");
            }
        }
    }

    /** The traits that an entry has once a load has added the ones that they require. */
    private Set<String> traitsOf(JsonNode entry) {
        Set<String> held = new HashSet<>(Set.of(Entries.ATTRIBUTES));
        entry.path("traits").fieldNames().forEachRemaining(name -> addWithRequired(name, held));
        return held;
    }

    private void addWithRequired(String name, Set<String> held) {
        FieldSchema trait = validation.files.schema.trait(name);
        if (held.add(trait == null ? name : trait.name) && trait != null) {
            trait.requires.forEach(required -> addWithRequired(required, held));
        }
    }

    private String parentOf(Entity entity) {
        return identities.target(Entries.attribute(entity.node(), "parentId"));
    }

    private void parents(Map<String, String> anchors, Map<String, String> elsewhere) {
        Map<String, String> parents = new LinkedHashMap<>();
        for (Entity entity : identities.entities) {
            String parent = parentOf(entity);
            if (parent.isEmpty()) {
                continue;
            }
            JsonNode at = Entries.attribute(entity.node(), "parentId");
            String whose = "The parent of " + Entries.label(entity.node());
            if (anchors.containsKey(parent)) {
                parents.putIfAbsent(entity.guid(), parent);
            } else if (elsewhere.containsKey(parent)) {
                findings.error(
                        "cross-scene-parent",
                        at,
                        whose + " is in " + elsewhere.get(parent) + ". Move one of them, so that one file has both.");
            } else {
                findings.error(
                        "dangling-parent", at, whose + " is " + JsonTrees.describe(at) + ", which this scene lacks.");
            }
            JsonNode persistent = entity.node().path("traits").path("Persistent");
            if (!persistent.isMissingNode()) {
                findings.warning(
                        "persistent-child",
                        persistent,
                        "Only a root can be Persistent. Mark this entity's root instead.");
            }
        }
        cycles(parents, anchors);
    }

    /** Takes the parents of entries, and adds those inside instances. Only one that moves its members is expanded. */
    private void cycles(Map<String, String> parents, Map<String, String> anchors) {
        Map<String, Entity> owners = new HashMap<>();
        for (Entity entry : identities.entities) {
            Identities.withAdded(entry).forEach(entity -> owners.putIfAbsent(entity.guid(), entry));
            if (Entries.movesMembers(entry.node())) {
                for (Part part : Part.inside(entry, validation.files.prefabs)) {
                    parents.putIfAbsent(part.guid(), part.parent());
                    owners.putIfAbsent(part.guid(), entry);
                }
            }
        }
        anchors.forEach((guid, anchor) -> {
            Entity owner = Objects.requireNonNull(owners.get(anchor));
            owners.putIfAbsent(guid, owner);
            if (!entries.containsKey(guid)) {
                parents.putIfAbsent(guid, owner.guid());
            }
        });
        for (String guid : ParentCycles.in(parents)) {
            JsonNode entry = Objects.requireNonNull(owners.get(guid)).node();
            boolean isMove = !entries.containsKey(guid) && Entries.movesMembers(entry);
            findings.error(
                    "parent-cycle",
                    isMove ? entry.findPath("moved") : Entries.attribute(entry, "parentId"),
                    (isMove ? "A member of " : "") + Entries.label(entry)
                            + " is its own ancestor. Give it another parent.");
        }
    }
}
