package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.schema.EditRules;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.FieldValues;
import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.TraitWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sets and removes one entity's traits: in its own data, or as deltas where it is part of a prefab instance. */
record TraitEdits(Schema schema, Rewrite rewrite) {
    /** What an instance's entry holds of its root's attributes. The rest are overrides. */
    private static final List<String> PLACEMENT = List.of("parentId", "editorFolder");

    /** An op's fields, changed in place to the form in which they are saved. One that does not fit refuses the op. */
    ObjectNode checked(String trait, ObjectNode fields) {
        new EditRules(schema).checkValues(trait, fields, this::spelling, OpRefused::new);
        FieldSchema known = schema.trait(trait);
        if (known != null) {
            known.savedFields().forEach(field -> useCurrentName(fields, field));
        }
        return fields;
    }

    private JsonNode spelling(FieldSchema field, JsonNode value) {
        return field.kind.equals("entity") ? TextNode.valueOf(rewrite.guidOf(value)) : FieldValues.saved(field, value);
    }

    private static void useCurrentName(ObjectNode fields, FieldSchema field) {
        for (String former : field.formerNames) {
            if (fields.has(former) && !fields.has(field.name)) {
                fields.set(field.name, fields.remove(former));
            }
        }
    }

    boolean set(FileEntity target, String trait, ObjectNode fields) {
        ObjectNode node = target.node;
        if (target.isPlain() || isExtraOfRoot(target, trait)) {
            requireObjects(node, List.of("traits"));
            return merge(open(node, List.of("traits")), trait, fields, !target.isPlain());
        }
        List<String> path = overridesPath(target);
        requireObjects(node, path);
        boolean changed = false;
        if (trait.equals(Entries.ATTRIBUTES) && target.member == 0) {
            requireObjects(node, List.of("traits", Entries.ATTRIBUTES));
            changed = place(node, fields);
        }
        boolean isSupplied = trait.equals(Entries.ATTRIBUTES) || isSupplied(target, trait);
        if (!fields.isEmpty() || !isSupplied) {
            changed |= merge(open(node, path), trait, fields, true);
        }
        // Removals are applied after overrides, and would undo this.
        return restore(target, trait) || changed;
    }

    private static boolean place(ObjectNode node, ObjectNode fields) {
        boolean changed = false;
        for (String field : PLACEMENT) {
            JsonNode value = fields.remove(field);
            if (value != null
                    && !value.asText().equals(Entries.attribute(node, field).asText())) {
                open(node, List.of("traits", Entries.ATTRIBUTES)).set(field, value);
                changed = true;
            }
        }
        return changed;
    }

    /** Merges checked fields into an object of traits. In a {@code partial} one, an absent field is not at its default. */
    boolean merge(ObjectNode traits, String trait, ObjectNode fields, boolean partial) {
        String key = schema.keyIn(traits, trait);
        FieldSchema known = schema.trait(trait);
        JsonNode old = traits.path(key);
        boolean isNew = !old.isObject() && !old.booleanValue();
        if (fields.isEmpty()) {
            if (isNew) {
                traits.put(key, true);
            }
            return isNew;
        }
        ObjectNode merged = old instanceof ObjectNode object ? object.deepCopy() : JsonTrees.object();
        List<FieldSchema> declared = known == null ? List.of() : known.savedFields();
        declared.stream().filter(field -> fields.has(field.name)).forEach(field -> useCurrentName(merged, field));
        ObjectNode meant = merged.deepCopy();
        for (FieldSchema field : partial ? List.<FieldSchema>of() : declared) {
            if (!field.defaultValue().isMissingNode()) {
                meant.putIfAbsent(field.name, field.defaultValue().deepCopy());
            }
        }
        if (isNew) {
            merged.setAll(meant);
        }
        new TraitWalk(schema) {
            @Override
            public JsonNode leaf(String path, FieldSchema field, JsonNode value) {
                return spelling(field, value);
            }
        }.trait(trait, meant);
        boolean changed = isNew;
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            if (!field.getValue().equals(meant.get(field.getKey()))) {
                merged.set(field.getKey(), field.getValue());
                changed = true;
            }
        }
        if (changed) {
            traits.set(key, merged);
        }
        return changed;
    }

    boolean has(FileEntity target, String trait) {
        JsonNode own = target.node.path("traits");
        if (target.isPlain() || isExtraOfRoot(target, trait)) {
            return own.has(schema.keyIn(own, trait));
        }
        JsonNode overrides = follow(target.node, overridesPath(target));
        List<String> removed = FieldSchema.strings(follow(target.node, removedTraitsPath(target))
                .path(target.address().id()));
        return (isSupplied(target, trait) || overrides.has(schema.keyIn(overrides, trait)))
                && removed.stream().map(schema::currentName).noneMatch(trait::equals);
    }

    boolean remove(FileEntity target, String trait) {

        ObjectNode node = target.node;
        if (target.isPlain()) {
            return removeFrom(node.path("traits"), trait);
        }
        boolean isSupplied = isSupplied(target, trait);
        List<String> removedPath = removedTraitsPath(target);
        requireObjects(node, removedPath);
        boolean changed = isExtraOfRoot(target, trait) && removeFrom(node.path("traits"), trait);
        if (removeFrom(follow(node, overridesPath(target)), trait)) {
            prune(node, overridesPath(target));
            changed = true;
        }
        if (isSupplied) {
            JsonNode old = follow(node, removedPath).path(target.address().id());
            List<String> names = FieldSchema.strings(old);
            if (names.stream().noneMatch(name -> schema.currentName(name).equals(trait))) {
                names.add(trait);
                names.sort(null);
                ArrayNode list = JsonTrees.array();
                names.forEach(list::add);
                KeyOrder.insert(open(node, removedPath), target.address().id(), list);
                changed = true;
            }
        }
        return changed;
    }

    private boolean isSupplied(FileEntity target, String trait) {
        return target.prefab != null && target.prefab.supplies(target.member, trait, schema.registry());
    }

    private boolean restore(FileEntity target, String trait) {
        List<String> path = new ArrayList<>(removedTraitsPath(target));
        path.add(target.address().id());
        if (follow(target.node, path) instanceof ArrayNode removed) {
            for (int at = 0; at < removed.size(); at++) {
                if (schema.currentName(removed.get(at).asText()).equals(trait)) {
                    removed.remove(at);
                    prune(target.node, path);
                    return true;
                }
            }
        }
        return false;
    }

    private boolean removeFrom(JsonNode traits, String trait) {
        return traits instanceof ObjectNode object && object.remove(schema.keyIn(traits, trait)) != null;
    }

    /** Older files hold a root's added traits on the entry itself, where they win over its overrides. */
    private boolean isExtraOfRoot(FileEntity target, String trait) {
        JsonNode traits = target.node.path("traits");
        return target.member == 0
                && traits.has(schema.keyIn(traits, trait))
                && !List.of("Transform", Entries.ATTRIBUTES, Entries.INSTANCE).contains(trait);
    }

    private static List<String> overridesPath(FileEntity target) {
        return target.address().path().isEmpty()
                ? List.of("overrides", target.address().id())
                : List.of(
                        "nestedOverrides",
                        target.address().path(),
                        target.address().id());
    }

    private static List<String> removedTraitsPath(FileEntity target) {
        return target.address().path().isEmpty()
                ? List.of("removedTraits")
                : List.of("nestedStructure", target.address().path(), "removedTraits");
    }

    private static JsonNode follow(JsonNode node, List<String> path) {
        JsonNode at = node;
        for (String key : path) {
            at = at.path(key);
        }
        return at;
    }

    /** Refuses to write over a malformed value on the way to where an edit goes. */
    private static void requireObjects(JsonNode node, List<String> path) {
        JsonNode at = node;
        for (String key : path) {
            at = at.path(key);
            if (!at.isObject() && !at.isMissingNode() && !at.booleanValue()) {
                throw new OpRefused(
                        "wrong-type",
                        "The entity's \"" + key + "\" is " + JsonTrees.describe(at)
                                + " and not an object. Mend the scene.");
            }
        }
    }

    private static ObjectNode open(ObjectNode node, List<String> path) {
        ObjectNode at = node;
        for (String key : path) {
            at = KeyOrder.member(at, key);
        }
        return at;
    }

    /** Removes the containers along a path that have become empty. */
    private static void prune(ObjectNode node, List<String> path) {
        for (int depth = path.size() - 1; depth >= 0; depth--) {
            if (follow(node, path.subList(0, depth)) instanceof ObjectNode parent
                    && parent.path(path.get(depth)).isEmpty()) {
                parent.remove(path.get(depth));
            }
        }
    }
}
