package dev.diorama.processor.emit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.declared.ModuleModel;
import dev.diorama.processor.model.ChoiceType;
import dev.diorama.processor.model.SchemaKind;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/** Writes the JSON Schema with which an IDE completes and checks scene files. */
public final class SceneSchemaEmitter {
    private SceneSchemaEmitter() {}

    /** The text of {@code <Module>.scene.schema.json}: the format's fixed frame, filled in with the traits. */
    public static String file(ModuleModel.Schemas schemas) {
        ObjectNode root = Json.resource(SceneSchemaEmitter.class, "scene-frame.schema.json");
        ObjectNode traits = root.withObject("/$defs/traits/properties");
        SortedMap<String, JsonNode> entries = new TreeMap<>(schemas.builtIn());
        entries.putAll(schemas.own());
        entries.forEach((name, entry) -> {
            ObjectNode schema = Json.object();
            // "true" stands for a tag, or for a trait at its defaults.
            schema.putArray("type").add("object").add("boolean");
            schema.putObject("not").put("const", false);
            put(traits, name, entry, putFields(schema, entry));
        });
        return Json.file(root);
    }

    private static ObjectNode putFields(ObjectNode schema, JsonNode entry) {
        ObjectNode properties = schema.putObject("properties");
        entry.path("fields").forEachEntry((name, field) -> {
            ObjectNode value = value(field);
            if (field.has("runtimeOnly")) {
                value = Json.object().put("deprecated", true);
            } else if (field.has("default")) {
                value.set("default", field.get("default"));
            }
            put(properties, name, field, value);
        });
        return schema.put("additionalProperties", false);
    }

    /** Enters a schema under its name and, as deprecated, under its former names. */
    private static void put(ObjectNode properties, String name, JsonNode entry, ObjectNode schema) {
        if (entry.has("doc")) {
            schema.set("description", entry.get("doc"));
        }
        properties.set(name, schema);
        for (JsonNode former : entry.path("formerNames")) {
            properties.set(
                    former.asText(),
                    schema.deepCopy().put("deprecated", true).put("description", "Now called " + name + "."));
        }
    }

    private static ObjectNode value(JsonNode field) {
        ObjectNode schema = Json.object();
        SchemaKind kind = SchemaKind.of(field);
        return switch (kind) {
            case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, CHAR, STRING, COLOR, ASSET, ENTITY ->
                schema.put("$ref", "#/$defs/" + kind.saved());
            case ENUM -> {
                ArrayNode options = schema.putArray("enum");
                field.path("options").forEach(options::add);
                field.path("formerOptions").forEachEntry((former, current) -> options.add(former));
                yield schema;
            }
            case RECORD -> putFields(schema.put("type", "object"), field);
            case LIST, SET -> schema.put("type", "array").set("items", value(field.path("items")));
            case UUID ->
                schema.put("type", "string").put("pattern", "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$");
            case OPTIONAL -> {
                schema.putArray("anyOf").add(Json.object().put("type", "null")).add(value(field.path("items")));
                yield schema;
            }
            case MAP ->
                schema.put("type", "object")
                        .<ObjectNode>set("propertyNames", key(field.path("keys")))
                        .set("additionalProperties", value(field.path("items")));
            case CHOICE -> {
                ArrayNode cases = schema.putArray("oneOf");
                field.path("cases").forEachEntry((name, each) -> cases.add(choice(name, each)));
                yield schema;
            }
            case CODEC, OBJECT -> schema;
        };
    }

    private static ObjectNode key(JsonNode key) {
        boolean isNumber = key.path("type").asText().equals("number") || SchemaKind.of(key) == SchemaKind.COLOR;
        return isNumber ? Json.object().put("pattern", "^[+-]?[0-9]+$") : value(key);
    }

    private static ObjectNode choice(String name, JsonNode entry) {
        ObjectNode schema = putFields(Json.object().put("type", "object"), entry);
        schema.putArray("required").add(ChoiceType.TYPE);
        ArrayNode names = schema.withObjectProperty("properties")
                .putObject(ChoiceType.TYPE)
                .putArray("enum")
                .add(name);
        entry.path("formerNames").forEach(names::add);
        return schema;
    }
}
