package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.spi.form.ChoiceForm;
import java.util.List;
import java.util.stream.Stream;

/** Made-up values of a schema's fields, as a file could hold them. */
final class Samples {
    private Samples() {}

    /** A value with every field given, and an item in every collection. */
    static JsonNode of(FieldSchema field) {
        JsonNode item = field.items == null ? null : of(field.items);
        if (field.kind.equals("record")) {
            ObjectNode record = JsonTrees.object();
            field.savedFields().forEach(each -> record.set(each.name, of(each)));
            return record;
        }
        if (!field.cases.isEmpty()) {
            return ofCase(field.cases.get(0).name, of(field.cases.get(0)));
        }
        if (item == null) {
            return field.defaultValue().isMissingNode() ? candidates(field).get(0) : field.defaultValue();
        }
        return holding(field, item);
    }

    static JsonNode ofCase(String name, JsonNode fields) {
        return ((ObjectNode) fields.deepCopy()).put(ChoiceForm.TYPE, name);
    }

    /** A collection or an optional value with one item. */
    static JsonNode holding(FieldSchema field, JsonNode item) {
        if (field.keys != null) {
            return JsonTrees.object().set(of(field.keys).asText(), item);
        }
        return field.kind.equals("optional") ? item : JsonTrees.array().add(item);
    }

    /** A value of one field that another refuses, if there is one. */
    static JsonNode unfitFor(FieldSchema old, FieldSchema now) {
        return Stream.concat(Stream.of(of(old)), candidates(old).stream())
                .filter(value -> FieldValues.expected(old, value) == null && FieldValues.expected(now, value) != null)
                .findFirst()
                .orElse(of(old));
    }

    private static List<JsonNode> candidates(FieldSchema field) {
        List<String> texts = switch (field.kind) {
            case "boolean" -> List.of("true");
            case "byte", "short", "int", "long", "color" -> List.of("1", "1000", "100000", "10000000000");
            case "float", "double" -> List.of("1.5", "1e300");
            case "uuid" -> List.of("\"00000000-0000-0000-0000-000000000001\"");
            case "bindings" -> List.of("[]");
            default -> List.of("\"1\"", "\"12\"");
        };
        return field.options.isEmpty()
                ? texts.stream().map(text -> JsonTrees.parse("", text)).toList()
                : field.options.stream().<JsonNode>map(TextNode::valueOf).toList();
    }
}
