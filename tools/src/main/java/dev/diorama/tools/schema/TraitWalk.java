package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.spi.form.ChoiceForm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one walk of saved traits against a schema. Validation, mutation and rewriting each override what they need. */
public abstract class TraitWalk {
    private static final FieldSchema BINDING_TARGET =
            new FieldSchema("target", JsonTrees.object().put("kind", "entity"));
    private static final List<String> EVENTS = List.of("click", "change", "submit");

    public final Schema schema;

    public TraitWalk(Schema schema) {
        this.schema = schema;
    }

    /** Sees a trait that the schema lacks. */
    public void unknownTrait(String name, JsonNode fields) {}

    /** Sees a field that is unknown, is held twice, or has a value of the wrong type. */
    public void mismatch(String code, JsonNode at, String message) {}

    /** Sees a number of the right type that is outside its field's range, or that no pose can have. */
    public void outOfRange(JsonNode at, String message) {}

    /** Sees the entity that a UI binding names, which a world holds as plain data. */
    public void bindingTarget(String path, JsonNode target) {}

    /** Sees a non-empty asset reference. */
    public void asset(String path, String kind, String reference, JsonNode at) {}

    /** Sees a well-typed value or key that holds no others, and gives what is to stand in its place. */
    public JsonNode leaf(String path, FieldSchema field, JsonNode value) {
        return value;
    }

    public final void traits(JsonNode traits) {
        for (Map.Entry<String, JsonNode> trait : traits.properties()) {
            String name = trait.getKey();
            if (!schema.keyIn(traits, name).equals(name)) {
                heldTwice(trait.getValue(), name, schema.currentName(name));
            }
            trait(name, trait.getValue());
        }
    }

    public final void trait(String name, JsonNode fields) {
        FieldSchema trait = schema.trait(name);
        if (trait == null) {
            unknownTrait(name, fields);
            Resources.visitPlaced(name, fields, (kind, reference, at) -> asset(name, kind, reference, at));
            if (name.equals("UIAction")) {
                bindings("UIAction.bindings", fields.path("bindings"));
            }
        } else if (fields instanceof ObjectNode object) {
            fields(name, trait, object, false);
        } else if (!fields.booleanValue()) {
            wrongType(name, trait.category().equals("tag") ? "true" : "an object of fields", fields, "");
        }
    }

    private void fields(String owner, FieldSchema record, ObjectNode fields, boolean isCase) {
        for (Map.Entry<String, JsonNode> saved : fields.properties()) {
            String name = saved.getKey();
            if (isCase && name.equals(ChoiceForm.TYPE)) {
                continue;
            }
            FieldSchema field = record.field(name);
            if (field == null) {
                List<String> known = new ArrayList<>();
                record.savedFields().forEach(each -> known.add(each.name));
                mismatch(
                        "unknown-field",
                        saved.getValue(),
                        owner + " has no field \"" + name + "\"." + NearNames.hint(name, known));
            } else if (field.isRuntimeOnly()) {
                mismatch("unknown-field", saved.getValue(), owner + "." + name + " is runtime-only. Remove it.");
            } else {
                if (!field.name.equals(name) && fields.has(field.name)) {
                    heldTwice(saved.getValue(), name, field.name);
                }
                saved.setValue(value(owner + "." + name, field, saved.getValue()));
            }
        }
    }

    private JsonNode value(String path, FieldSchema field, JsonNode value) {
        if (field.kind.equals("optional") && field.items != null) {
            return value.isNull() ? value : value(path, field.items, value);
        }
        String expected = FieldValues.expected(field, value);
        FieldSchema chosen = field.caseOf(value);
        if (expected != null) {
            String given = JsonTrees.string(value.isObject() ? value.path(ChoiceForm.TYPE) : value);
            String described = field.cases.isEmpty() ? JsonTrees.describe(value) : JsonTrees.describeCase(value);
            mismatch(
                    "wrong-type",
                    value,
                    path + " must be " + expected + ", but is " + described + "."
                            + NearNames.hint(given, field.choices()));
        } else if (chosen != null || field.kind.equals("record")) {
            fields(path, chosen != null ? chosen : field, (ObjectNode) value, chosen != null);
        } else if (field.keys != null && field.items != null) {
            entries(path, field.keys, field.items, (ObjectNode) value);
        } else if (field.kind.equals("bindings")) {
            bindings(path, value);
        } else if (field.items != null && value instanceof ArrayNode items) {
            for (int at = 0; at < items.size(); at++) {
                items.set(at, value(path + "[" + at + "]", field.items, items.get(at)));
            }
        } else {
            if (field.kind.equals("asset") && !value.textValue().isEmpty()) {
                asset(path, field.assetKind(), value.textValue(), value);
            }
            String range = FieldValues.missedRange(field, value, path.startsWith("Transform."));
            if (range != null) {
                outOfRange(value, path + " must be " + range + ", but is " + value.asText() + ".");
            }
            return leaf(path, field, value);
        }
        return value;
    }

    private void entries(String path, FieldSchema keys, FieldSchema items, ObjectNode map) {
        Map<String, JsonNode> respelled = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : map.properties()) {
            String at = path + "[" + entry.getKey() + "]";
            JsonNode key = FieldValues.ofKey(keys, entry.getKey(), entry.getValue());
            String name = value("The key of " + at, keys, key).asText();
            if (respelled.containsKey(name) || (!name.equals(entry.getKey()) && map.has(name))) {
                heldTwice(entry.getValue(), entry.getKey(), name);
                name = entry.getKey();
            }
            respelled.put(name, value(at, items, entry.getValue()));
        }
        map.removeAll().setAll(respelled);
    }

    private void bindings(String path, JsonNode bindings) {
        for (JsonNode binding : Entries.items(bindings)) {
            if (binding.has("event") && !EVENTS.contains(JsonTrees.string(binding.path("event")))) {
                wrongType(path + ".event", "one of " + EVENTS, binding.path("event"), "");
            }
            switch (JsonTrees.string(binding.path("kind"))) {
                case "set" -> requireStrings(path, binding, "component", "property");
                case "call" -> requireStrings(path, binding, "action");
                default -> mismatch("wrong-type", binding, path + " needs a \"kind\" of \"set\" or \"call\".");
            }
            if (binding.has("params") && !binding.path("params").isObject()) {
                wrongType(path + ".params", "an object", binding.path("params"), "");
            }
            if (binding instanceof ObjectNode object && binding.has("target")) {
                bindingTarget(path + ".target", binding.path("target"));
                object.set("target", value(path + ".target", BINDING_TARGET, binding.path("target")));
            }
        }
    }

    private void requireStrings(String path, JsonNode binding, String... keys) {
        for (String key : keys) {
            if (!binding.path(key).isTextual()) {
                mismatch("wrong-type", binding, path + " needs a string \"" + key + "\" in a binding of this kind.");
            }
        }
    }

    private void heldTwice(JsonNode at, String former, String current) {
        mismatch(
                "repeated-key",
                at,
                "\"" + former + "\" is a former name of \"" + current + "\", which is here too. Keep one of them.");
    }

    private void wrongType(String path, String expected, JsonNode value, String hint) {
        mismatch(
                "wrong-type",
                value,
                path + " must be " + expected + ", but is " + JsonTrees.describe(value) + "." + hint);
    }
}
