package dev.diorama.tools.editor.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.tools.schema.EditRules;
import dev.diorama.tools.schema.TraitWalk;
import dev.diorama.world.World;
import java.util.Map;

/** Commands on traits, whether the game registers them, only its schema describes them, or nothing does. */
public final class TraitCommands {

    private TraitCommands() {}

    /** Gives one field a value in its saved form. On a member of a prefab instance, that is an override. */
    public static Command setField(String guid, String trait, String field, JsonNode value) {
        return new Command("Set " + trait + "." + field, tx -> {
            long entity = tx.entity(guid);
            Refusals.refuseIf(EditRules.objectionToChanging(trait, field));
            refuseTransient(trait);
            if (trait.equals(Entries.ATTRIBUTES) && field.equals("parentId")) {
                throw Refusals.edit("A parent changes by reparenting.");
            }
            JsonNode held = held(tx, entity, trait);
            ObjectNode fields = JsonTrees.object().set(field, value.deepCopy());
            // A field that only the file knows takes anything.
            if (!held.has(field) || entryOf(tx, trait).path("fields").has(field)) {
                check(tx, trait, fields);
            }
            tx.touch(entity);
            tx.edits.merge(entity, trait, fields);
            Instances instances = new Instances(Facades.inside(tx.world));
            if (instances.rootOf(entity) != World.NONE) {
                instances.mark(entity, trait, field);
            }
            tx.state(entity, trait, field);
        });
    }

    /** Replaces the whole value of a trait that is not registered. */
    public static Command setJson(String guid, String trait, JsonNode value) {
        return new Command("Edit " + trait, tx -> {
            long entity = tx.entity(guid);
            held(tx, entity, trait);
            if (tx.world.traits().indexOf(trait) >= 0) {
                throw Refusals.edit(trait + " is registered, so it is edited field by field.");
            }
            if (value instanceof ObjectNode fields) {
                check(tx, trait, fields);
            } else if (!value.booleanValue()) {
                throw Refusals.of("wrong-type", "A trait is an object in braces, or true.");
            }
            JsonNode inherited = tx.edits.inherited(entity, trait);
            inherited.fieldNames().forEachRemaining(field -> {
                if (!value.has(field)) {
                    throw Refusals.edit(
                            "The prefab gives " + trait + "." + field + ", which an override cannot take away.");
                }
            });
            tx.touch(entity);
            tx.edits.remove(entity, trait);
            addInherited(tx, entity, trait);
            tx.edits.merge(entity, trait, value.deepCopy());
        });
    }

    /** Adds a trait at its defaults, with those that it requires. */
    public static Command add(String guid, String trait) {
        return new Command("Add " + trait, tx -> {
            long entity = tx.entity(guid);
            Refusals.refuseIf(EditRules.objectionToEditing(trait));
            refuseTransient(trait);
            if (trait.equals(Entries.ATTRIBUTES)) {
                throw Refusals.edit("Every entity has EntityAttributes.");
            }
            if (tx.graph.parent(entity) != World.NONE) {
                Refusals.refuseIf(EditRules.objectionToChildWith(trait::equals));
            }
            tx.touch(entity);
            addWithRequired(tx, entity, trait);
        });
    }

    private static void addWithRequired(Transaction tx, long entity, String trait) {
        if (tx.edits.traitsOf(entity).has(trait)) {
            return;
        }
        JsonNode entry = entryOf(tx, trait);
        ObjectNode defaults = JsonTrees.object();
        for (Map.Entry<String, JsonNode> field : entry.path("fields").properties()) {
            if (field.getValue().has("default")
                    && !field.getValue().path("runtimeOnly").asBoolean()) {
                defaults.set(field.getKey(), field.getValue().get("default"));
            }
        }
        if (!addInherited(tx, entity, trait)) {
            tx.edits.merge(entity, trait, entry.path("category").asText().equals("tag") ? BooleanNode.TRUE : defaults);
        }
        entry.path("requires").forEach(required -> addWithRequired(tx, entity, required.asText()));
    }

    /** A load lays a member's overrides over its prefab's unregistered data, so an edit starts from that too. */
    private static boolean addInherited(Transaction tx, long entity, String trait) {
        JsonNode inherited = tx.edits.inherited(entity, trait);
        boolean applies = tx.world.traits().indexOf(trait) < 0 && !inherited.isMissingNode();
        if (applies) {
            tx.edits.merge(entity, trait, inherited);
        }
        return applies;
    }

    /** Removes a trait, unless another of the entity's requires it. */
    public static Command remove(String guid, String trait) {
        return new Command("Remove " + trait, tx -> {
            long entity = tx.entity(guid);
            refuseTransient(trait);
            held(tx, entity, trait);
            Refusals.refuseIf(new EditRules(tx.schema).objectionToRemoving(trait, tx.edits.traitsOf(entity)::has));
            tx.touch(entity);
            tx.edits.remove(entity, trait);
        });
    }

    private static JsonNode entryOf(Transaction tx, String trait) {
        return tx.traitSchemas().path(trait);
    }

    private static JsonNode held(Transaction tx, long entity, String trait) {
        JsonNode value = tx.edits.traitsOf(entity).get(trait);
        if (value == null) {
            throw Refusals.edit("The entity has no " + trait + ".");
        }
        return value;
    }

    private static void check(Transaction tx, String trait, ObjectNode fields) {
        new EditRules(tx.schema)
                .checkValues(trait, fields, (field, value) -> value, (code, at, message) -> Refusals.of(code, message));
        new TraitWalk(tx.schema) {
            @Override
            public void outOfRange(JsonNode at, String message) {
                throw Refusals.of("out-of-range", message);
            }
        }.trait(trait, fields);
    }

    /** A file may hold the tag, but the editor saves from a world, where marking an entity takes it out of the save. */
    private static void refuseTransient(String trait) {
        if (trait.equals("Transient")) {
            throw Refusals.edit("A Transient entity is never saved, so only code marks one.");
        }
    }
}
