package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.spi.form.ChoiceForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a schema says of a field, or of a whole trait, which is a record with a category. */
public final class FieldSchema {
    public final String name;
    public final String kind;
    final JsonNode entry;
    public final List<String> formerNames;
    public final List<String> requires;
    final List<String> options;
    /** What a list, a set or an optional value holds, or a map's values. */
    public final @Nullable FieldSchema items;

    final @Nullable FieldSchema keys;

    /** Of a sealed interface: each a record. */
    final List<FieldSchema> cases = new ArrayList<>();

    /** The current and former names of the saved fields, in the order that they are written. */
    public final List<String> keyOrder = new ArrayList<>();

    private final List<FieldSchema> saved = new ArrayList<>();

    private final Map<String, FieldSchema> fields = new LinkedHashMap<>();
    private final Map<String, FieldSchema> byFormerName = new HashMap<>();

    FieldSchema(String name, JsonNode entry) {
        this.name = name;
        this.entry = entry;
        kind = kindOf(entry);
        formerNames = strings(entry.path("formerNames"));
        requires = strings(entry.path("requires"));
        options = strings(entry.path("options"));
        items = entry.has("items") ? new FieldSchema(name, entry.get("items")) : null;
        keys = entry.has("keys") ? new FieldSchema(name, entry.get("keys")) : null;
        entry.path("cases").forEachEntry((each, fields) -> cases.add(new FieldSchema(each, fields)));
        for (Map.Entry<String, JsonNode> declared : entry.path("fields").properties()) {
            FieldSchema field = new FieldSchema(declared.getKey(), declared.getValue());
            fields.put(field.name, field);
            field.formerNames.forEach(former -> byFormerName.put(former, field));
            if (!field.isRuntimeOnly()) {
                saved.add(field);
                keyOrder.add(field.name);
                keyOrder.addAll(field.formerNames);
            }
        }
    }

    /** A schema from another tool has only the coarser {@code type}. */
    private static String kindOf(JsonNode entry) {
        if (entry.has("kind") || entry.has("fields")) {
            return entry.path("kind").asText("record");
        }
        String type = JsonTrees.string(entry.path("type"));
        return switch (type) {
            case "number" -> "double";
            case "entityRef" -> "entity";
            case "string", "boolean", "color", "enum", "bindings" -> type;
            default -> "codec";
        };
    }

    /** A new list of an array's items as text; empty for any other value. */
    public static List<String> strings(JsonNode array) {
        List<String> strings = new ArrayList<>();
        Entries.items(array).forEach(item -> strings.add(item.asText()));
        return strings;
    }

    /** The field with this current or former name, saved or not. */
    @Nullable
    FieldSchema field(String key) {
        return fields.getOrDefault(key, byFormerName.get(key));
    }

    /** The case with this current or former name. */
    @Nullable
    FieldSchema caseNamed(String spelling) {
        return cases.stream()
                .filter(each -> each.name.equals(spelling) || each.formerNames.contains(spelling))
                .findFirst()
                .orElse(null);
    }

    /** The case that a value of a sealed interface is. */
    public @Nullable FieldSchema caseOf(JsonNode value) {
        return caseNamed(JsonTrees.string(value.path(ChoiceForm.TYPE)));
    }

    /** The names that a file may give: an enum's constants, or a sealed interface's cases. */
    List<String> choices() {
        return cases.isEmpty() ? options : cases.stream().map(each -> each.name).toList();
    }

    /** The fields that files hold, in the order that they are written. */
    public List<FieldSchema> savedFields() {
        return saved;
    }

    boolean isRuntimeOnly() {
        return entry.path("runtimeOnly").booleanValue();
    }

    public String category() {
        return JsonTrees.string(entry.path("category"));
    }

    String assetKind() {
        return JsonTrees.string(entry.path("asset"));
    }

    /** A missing node if the schema gives none. */
    public JsonNode defaultValue() {
        return entry.path("default");
    }

    /** The current name of an enum constant, or the empty string if there is no such constant. */
    String option(String spelling) {
        return options.contains(spelling)
                ? spelling
                : JsonTrees.string(entry.path("formerOptions").path(spelling));
    }
}
