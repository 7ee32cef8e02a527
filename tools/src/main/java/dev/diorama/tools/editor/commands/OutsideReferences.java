package dev.diorama.tools.editor.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.tools.schema.FieldSchema;
import dev.diorama.tools.schema.TraitWalk;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The fields of a subtree that name entities outside it. They belong to the scene, so they stay out of a prefab's file. */
final class OutsideReferences {
    private record Held(long entity, String trait, String field, JsonNode value) {}

    private final Transaction tx;
    private final Instances instances;
    private final Map<String, Long> inside = new LinkedHashMap<>();
    private final List<Held> held = new ArrayList<>();

    /** Gives each such field its prefab's value, or else its default. */
    OutsideReferences(Transaction tx, long root) {
        this.tx = tx;
        this.instances = new Instances(Facades.inside(tx.world));
        Arrays.stream(tx.graph.subtree(root)).forEach(entity -> inside.put(tx.world.guid(entity), entity));
        for (long entity : inside.values()) {
            ObjectNode own =
                    instances.rootOf(entity) == World.NONE ? tx.edits.traitsOf(entity) : instances.overridesOf(entity);
            own.remove(List.of(Entries.ATTRIBUTES, Entries.INSTANCE));
            own.forEachEntry((trait, fields) -> fields.forEachEntry((field, value) -> {
                if (namesOutside(trait, field, value)) {
                    held.add(new Held(entity, trait, field, value));
                }
            }));
        }
        held.forEach(this::clear);
    }

    private boolean namesOutside(String trait, String field, JsonNode value) {
        if (!tx.fieldSchema(trait, field).isObject()) {
            return !withGuids(value, this::noneIfOutside).equals(value);
        }
        boolean[] found = {false};
        new TraitWalk(tx.schema) {
            @Override
            public JsonNode leaf(String path, FieldSchema kind, JsonNode leaf) {
                found[0] |=
                        kind.kind.equals("entity") && !leaf.asText().isEmpty() && !inside.containsKey(leaf.asText());
                return leaf;
            }
        }.trait(trait, JsonTrees.object().set(field, value.deepCopy()));
        return found[0];
    }

    /** With no schema, any text that is an entity's guid counts as a reference. */
    private String noneIfOutside(String text) {
        return !inside.containsKey(text) && tx.world.findByGuid(text) != World.NONE ? "" : text;
    }

    private void clear(Held each) {
        if (tx.edits.inherited(each.entity(), each.trait()).has(each.field())) {
            instances.revert(each.entity(), each.trait(), each.field());
        } else {
            JsonNode blank = tx.fieldSchema(each.trait(), each.field()).path("default");
            set(each, blank.isMissingNode() ? withGuids(each.value(), this::noneIfOutside) : blank);
        }
    }

    /** For a subtree that has no scene to leave them in. */
    void refuseAny() {
        if (!held.isEmpty()) {
            Held each = held.get(0);
            throw Refusals.edit(each.trait() + "." + each.field() + " of " + tx.graph.name(each.entity())
                    + " refers to an entity outside the prefab. Clear it, and set it on the instances.");
        }
    }

    /** Puts them back as overrides, once the subtree is an instance and its members have their new guids. */
    void restore() {
        for (Held each : held) {
            set(
                    each,
                    withGuids(each.value(), guid -> inside.containsKey(guid) ? tx.world.guid(inside.get(guid)) : guid));
            instances.mark(each.entity(), each.trait(), each.field());
        }
    }

    private void set(Held each, JsonNode value) {
        tx.edits.merge(each.entity(), each.trait(), JsonTrees.object().set(each.field(), value.deepCopy()));
    }

    private static JsonNode withGuids(JsonNode value, UnaryOperator<String> rename) {
        if (value.isArray()) {
            return JsonTrees.array()
                    .addAll(value.valueStream()
                            .map(item -> withGuids(item, rename))
                            .toList());
        }
        if (value.isObject()) {
            ObjectNode copy = JsonTrees.object();
            value.forEachEntry((key, item) -> copy.set(rename.apply(key), withGuids(item, rename)));
            return copy;
        }
        String renamed = value.isTextual() ? rename.apply(value.textValue()) : null;
        return renamed == null || renamed.equals(value.textValue()) ? value : TextNode.valueOf(renamed);
    }
}
