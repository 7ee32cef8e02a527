package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.schema.EditRules;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.NearNames;
import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.TraitWalk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies a list of ops to a scene. Each op happens whole or not at all, and one that fails stops no other. */
final class Mutation {
    private static final Map<String, List<String>> KEYS = Map.of(
            "setTrait", List.of("op", "entity", "trait", "fields"),
            "removeTrait", List.of("op", "entity", "trait"),
            "addEntity", List.of("op", "name", "parentId", "traits"),
            "removeEntity", List.of("op", "entity"),
            "setBaseScene", List.of("op", "baseScene"));

    final List<Problem> errors = new ArrayList<>();
    final List<Problem> warnings = new ArrayList<>();
    final List<JsonNode> unresolved = new ArrayList<>();

    private final Rewrite rewrite;
    private final Schema schema;
    private final EntityIndex index;
    private final Removal removal;

    /** By guid: what to say of a reference to an entity that an op removed. */
    private final Map<String, Consumer<String>> removed = new HashMap<>();

    private final TraitEdits edits;
    private final String opsFile;
    private final Supplier<String> mint;
    private String prefix = "";

    Mutation(Rewrite rewrite, Schema schema, String opsFile, Supplier<String> mint) {
        this.rewrite = rewrite;
        this.opsFile = opsFile;
        this.mint = mint;
        this.schema = schema;
        index = new EntityIndex(rewrite);
        removal = new Removal(index);
        edits = new TraitEdits(schema, rewrite);
    }

    /** Gives how many ops changed the scene. */
    int apply(JsonNode ops) {
        if (!ops.isArray()) {
            throw new ProblemException(
                    "invalid-op",
                    JsonTrees.placeOf(opsFile, ops),
                    "The ops must be a list such as [{\"op\": \"setTrait\", ...}], but are " + JsonTrees.describe(ops)
                            + ".");
        }
        int changed = 0;
        for (int at = 0; at < ops.size(); at++) {
            JsonNode op = ops.get(at);
            prefix = "op[" + at + "] (" + op.path("op").asText("?") + "): ";
            try {
                changed += applyOne(op.deepCopy()) ? 1 : 0;
            } catch (OpRefused refused) {
                errors.add(Problem.error(
                        refused.code,
                        JsonTrees.placeOf(opsFile, refused.at.isMissingNode() ? op : refused.at),
                        prefix + refused.getMessage()));
                if (refused.code.equals(EntityIndex.NOT_FOUND)) {
                    unresolved.add(refused.at);
                }
            }
        }
        removal.finish(rewrite.scene);
        warnOfReferencesToRemoved();
        return changed;
    }

    private boolean applyOne(JsonNode op) {
        String name = JsonTrees.string(op.path("op"));
        List<String> keys = KEYS.get(name);
        if (keys == null) {
            throw invalid(
                    op.path("op"),
                    "\"op\" must be one of " + new TreeSet<>(KEYS.keySet()) + "."
                            + NearNames.hint(name, KEYS.keySet()));
        }
        for (Map.Entry<String, JsonNode> key : op.properties()) {
            if (!keys.contains(key.getKey())) {
                throw invalid(
                        key.getValue(),
                        "This op takes no \"" + key.getKey() + "\"." + NearNames.hint(key.getKey(), keys));
            }
        }
        return switch (name) {
            case "setTrait" -> setTrait(op);
            case "removeTrait" -> removeTrait(op);
            case "addEntity" -> addEntity(op);
            case "removeEntity" -> removeEntity(op);
            default -> setBaseScene(op.path("baseScene"));
        };
    }

    private boolean setTrait(JsonNode op) {
        String trait = traitOf(op);
        FileEntity target = index.find(op.path("entity"));
        ObjectNode fields = edits.checked(trait, objectAt(op, "fields"));
        refuseIf(op.path("trait"), EditRules.objectionToEditing(trait));
        if (isChild(target.parent) && !edits.has(target, trait)) {
            refuseIf(op.path("trait"), EditRules.objectionToChildWith(trait::equals));
        }
        boolean isAttributes = trait.equals(Entries.ATTRIBUTES);
        if (isAttributes) {
            checkIdentity(target, fields);
        }
        JsonNode parent = fields.path("parentId");
        boolean changed = edits.set(target, trait, fields);
        if (isAttributes && target.isEntry()) {
            index.refresh(target, parent);
        }
        return changed;
    }

    private void checkIdentity(FileEntity target, ObjectNode fields) {
        JsonNode guid = fields.path("guid");
        if (guid.isTextual() && guid.textValue().equals(target.guid)) {
            fields.remove("guid");
        } else if (guid.isTextual()) {
            refuseIf(guid, EditRules.objectionToChanging(Entries.ATTRIBUTES, "guid"));
        }
        JsonNode parent = fields.path("parentId");
        if (parent.isTextual()) {
            if (!target.isEntry()) {
                throw invalid(
                        parent, "Only an entry of the scene can be given a parent, and this is part of an instance.");
            }
            if (index.isWithin(parent.textValue(), target.guid)) {
                throw new OpRefused(
                        "parent-cycle", fields, "That parent is the entity itself or one of its descendants.");
            }
            if (isChild(parent.textValue()) && !parent.textValue().equals(target.parent)) {
                refuseIf(parent, EditRules.objectionToChildWith(held -> edits.has(target, held)));
            }
            warnIfOrphan(parent.textValue(), fields);
        }
    }

    private boolean removeTrait(JsonNode op) {
        String trait = traitOf(op);
        FileEntity target = index.find(op.path("entity"));
        refuseIf(op.path("trait"), new EditRules(schema).objectionToRemoving(trait, held -> edits.has(target, held)));
        return edits.remove(target, trait);
    }

    /** An entity whose parent the scene lacks loads as a root. */
    private boolean isChild(String parent) {
        return !index.withGuid(parent).isEmpty();
    }

    private boolean addEntity(JsonNode op) {
        if (op.has("name") && !op.get("name").isTextual()) {
            throw invalid(op.get("name"), "\"name\" must be a string.");
        }
        ObjectNode given = objectAt(op, "traits");
        ObjectNode attributes = given.path(Entries.ATTRIBUTES).booleanValue()
                ? JsonTrees.object()
                : objectAt(given, Entries.ATTRIBUTES);
        given.set(Entries.ATTRIBUTES, attributes);
        if (op.hasNonNull("parentId")) {
            attributes.set("parentId", op.get("parentId"));
        }
        String name = op.path("name").asText(attributes.path("name").asText("Entity " + index.nextId()));
        attributes.putIfAbsent("name", attributes.textNode(name));
        ObjectNode traits = JsonTrees.object();
        for (Map.Entry<String, JsonNode> trait : given.properties()) {
            refuseIf(trait.getValue(), EditRules.objectionToName(trait.getKey()));
            ObjectNode fields = trait.getValue().booleanValue() ? JsonTrees.object() : objectAt(given, trait.getKey());
            edits.merge(traits, schema.currentName(trait.getKey()), edits.checked(trait.getKey(), fields), false);
        }
        ObjectNode entry = JsonTrees.object().put("name", name).set("traits", traits);
        boolean isMinted = Entries.guid(entry).isEmpty();
        String guid = isMinted ? mint.get() : Entries.guid(entry);
        if (!index.withGuid(guid).isEmpty()) {
            throw new OpRefused("duplicate-guid", op, "An entity already has the guid \"" + guid + "\".");
        }
        String parent = JsonTrees.string(Entries.attribute(entry, "parentId"));
        if (!isMinted && index.isWithin(parent, guid)) {
            throw new OpRefused(
                    "parent-cycle", op, "That parent would be the entity itself or one of its descendants.");
        }
        if (isChild(parent)) {
            refuseIf(op, EditRules.objectionToChildWith(traits::has));
        }
        traits.withObjectProperty(Entries.ATTRIBUTES).put("guid", guid);
        warnIfOrphan(parent, op);
        index.add(guid, parent, entry);
        return true;
    }

    private boolean removeEntity(JsonNode op) {
        Place place = JsonTrees.placeOf(opsFile, op);
        String said = prefix;
        for (FileEntity gone : removal.remove(index.find(op.path("entity")))) {
            removed.put(
                    gone.guid,
                    field -> warnings.add(Problem.warning(
                            "dangling-reference",
                            place,
                            said + field + " still names the removed entity \"" + gone.guid + "\".")));
        }
        return true;
    }

    private void warnOfReferencesToRemoved() {
        removed.keySet().removeIf(guid -> !index.withGuid(guid).isEmpty());
        if (removed.isEmpty()) {
            return;
        }
        rewrite.walkAll(new TraitWalk(schema) {
            @Override
            public JsonNode leaf(String path, FieldSchema field, JsonNode value) {
                if (field.kind.equals("entity")) {
                    removed.getOrDefault(JsonTrees.string(value), stillThere -> {})
                            .accept(path);
                }
                return value;
            }
        });
    }

    private boolean setBaseScene(JsonNode base) {
        if (!base.isTextual() && !base.isNull()) {
            throw invalid(base, "\"baseScene\" must be a scene's id, or null to have none.");
        }
        if (JsonTrees.string(base).isEmpty()) {
            return rewrite.scene.remove("baseScene") != null;
        }
        if (base.equals(rewrite.scene.get("id"))) {
            throw new OpRefused("base-cycle", base, "A scene cannot be its own base.");
        }
        return !base.equals(rewrite.scene.replace("baseScene", base));
    }

    private String traitOf(JsonNode op) {
        String trait = JsonTrees.string(op.path("trait"));
        if (trait.isEmpty()) {
            throw invalid(op.path("trait"), "\"trait\" must be a trait's name.");
        }
        return schema.currentName(trait);
    }

    private static ObjectNode objectAt(JsonNode owner, String key) {
        if (owner.get(key) instanceof ObjectNode object) {
            return object;
        }
        if (owner.has(key)) {
            throw invalid(owner.get(key), "\"" + key + "\" must be an object.");
        }
        return JsonTrees.object();
    }

    private void warnIfOrphan(String parent, JsonNode at) {
        if (!parent.isEmpty() && !isChild(parent)) {
            warnings.add(Problem.warning(
                    "dangling-parent",
                    JsonTrees.placeOf(opsFile, at),
                    prefix + "The scene has no entity \"" + parent + "\", so this one loads as a root."));
        }
    }

    private static void refuseIf(JsonNode at, @Nullable String objection) {
        if (objection != null) {
            throw invalid(at, objection);
        }
    }

    private static OpRefused invalid(JsonNode at, String message) {
        return new OpRefused("invalid-op", at, message);
    }
}
