package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A game's traits and prefabs in the form that Tiled imports as custom types. */
public final class TiledTypes {
    private static final Set<String> BUILT_IN_OFFERED = Set.of("Persistent", "Transient", "Tags");
    private static final Pattern PREFAB = Pattern.compile("prefabs/(.+)\\.prefab\\.json");

    private final Map<String, ObjectNode> types = new TreeMap<>();

    private TiledTypes() {}

    /** The content of a {@code propertytypes.json}. */
    public static ArrayNode of(Schema schema, AssetSource project) {
        TiledTypes all = new TiledTypes();
        Set<String> offered = new HashSet<>(BUILT_IN_OFFERED);
        schema.registry().types().stream().filter(Schema::isTheGames).forEach(type -> offered.add(type.name()));
        schema.traits().stream()
                .filter(trait -> offered.contains(trait.name))
                .forEach(trait -> all.addRecord(trait.name, trait, "property", "object", "tile", "layer", "map"));
        try {
            for (String path : project.list()) {
                Matcher prefab = PREFAB.matcher(path);
                if (prefab.matches()) {
                    all.addPrefab(prefab.group(1), JsonTrees.parse(project, path), schema, offered);
                }
            }
        } catch (IOException failure) {
            throw Json.broken(".", failure);
        }
        ArrayNode list = JsonTrees.array();
        all.types.values().forEach(type -> list.add(type.put("id", list.size() + 1)));
        return list;
    }

    private ArrayNode addClass(String name, String... uses) {
        ObjectNode type = JsonTrees.object()
                .put("name", name)
                .put("type", "class")
                .put("color", "#ffa0a0a4")
                .put("drawFill", true);
        types.put(name, type);
        Arrays.stream(uses).forEach(type.putArray("useAs")::add);
        return type.putArray("members");
    }

    private void addRecord(String name, FieldSchema record, String... uses) {
        ArrayNode members = addClass(name, uses);
        for (FieldSchema field : record.savedFields()) {
            ObjectNode member = members.addObject().put("name", field.name).put("type", typeOf(field));
            String own = name + "." + field.name;
            FieldSchema item = field.items != null && typeOf(field).equals("list") ? field.items : field;
            if (item.kind.equals("enum")) {
                ObjectNode type = JsonTrees.object()
                        .put("name", own)
                        .put("type", "enum")
                        .put("storageType", "string")
                        .put("valuesAsFlags", false);
                item.options.forEach(type.putArray("values")::add);
                types.put(own, type);
            } else if (item.kind.equals("record")) {
                addRecord(own, item, "property");
            }
            if (field.kind.equals("enum") || field.kind.equals("record")) {
                member.put("propertyType", own);
            }
            member.set("value", valueOf(field, field.defaultValue()));
        }
    }

    /** Its members are its root's traits, whose values a designer sees as the defaults. */
    private void addPrefab(String name, JsonNode prefab, Schema schema, Set<String> offered) {
        ArrayNode members = types.containsKey(name)
                ? types.get(name).withArrayProperty("members")
                : addClass(name, "object", "tile");
        for (JsonNode row : prefab.path("entities")) {
            if (row.path("localId").asInt() == prefab.path("rootLocalId").asInt(1)) {
                row.path("traits").forEachEntry((saved, values) -> {
                    FieldSchema trait = schema.trait(saved);
                    if (trait == null
                            || !offered.contains(trait.name)
                            || trait.savedFields().isEmpty()) {
                        return;
                    }
                    JsonNode value = valueOf(trait, values);
                    if (trait.name.equals(name)) {
                        members.forEach(member -> {
                            if (value.has(member.path("name").asText())) {
                                ((ObjectNode) member)
                                        .set(
                                                "value",
                                                value.get(member.path("name").asText()));
                            }
                        });
                    } else {
                        members.addObject()
                                .put("name", trait.name)
                                .put("type", "class")
                                .put("propertyType", trait.name)
                                .set("value", value);
                    }
                });
            }
        }
    }

    /** Tiled's numbers are too narrow for a long, and it has no form for a map or a choice: those are typed as text. */
    private static String typeOf(FieldSchema field) {
        return switch (field.kind) {
            case "boolean" -> "bool";
            case "byte", "short", "int" -> "int";
            case "float", "double" -> field.defaultValue().isTextual() ? "string" : "float";
            case "color" -> "color";
            case "entity" -> "object";
            case "asset" -> field.defaultValue().asText().isEmpty() ? "file" : "string";
            case "record" -> "class";
            case "list", "set" -> "list";
            case "optional" ->
                field.items != null && Set.of("entity", "asset").contains(field.items.kind)
                        ? typeOf(field.items)
                        : "string";
            default -> "string";
        };
    }

    private static JsonNode valueOf(FieldSchema field, JsonNode value) {
        return switch (typeOf(field)) {
            case "bool", "int", "float" -> value;
            case "color" ->
                TextNode.valueOf(
                        value.isTextual()
                                ? "#ff" + value.asText().substring(1)
                                : "#ff%06x".formatted(value.asInt() & 0xffffff));
            case "object" -> JsonTrees.number(0);
            case "file" -> TextNode.valueOf("");
            case "list" -> JsonTrees.array();
            case "class" -> {
                ObjectNode members = JsonTrees.object();
                value.forEachEntry((key, each) -> {
                    FieldSchema member = field.field(key);
                    if (member != null && !member.isRuntimeOnly()) {
                        members.set(member.name, valueOf(member, each));
                    }
                });
                yield members;
            }
            default ->
                TextNode.valueOf(
                        value.isContainerNode() ? JsonTrees.text(value) : value.isNull() ? "" : value.asText());
        };
    }
}
