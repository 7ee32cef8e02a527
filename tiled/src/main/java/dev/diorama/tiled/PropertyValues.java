package dev.diorama.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.importing.SceneImport;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns properties into what a scene file would hold. A value that does not fit passes as text, for the loader to report. */
final class PropertyValues {
    private final SceneImport scene;
    private final Map<String, String> objectGuids;
    private final Element owner;
    private final String subject;

    /** For the properties of one map, layer or object. {@code objectGuids} go by Tiled's ids. */
    PropertyValues(SceneImport scene, Map<String, String> objectGuids, Element owner, String subject) {
        this.scene = scene;
        this.objectGuids = objectGuids;
        this.owner = owner;
        this.subject = subject;
    }

    void warn(String code, String message) {
        scene.report(Problem.warning(code, owner.place(), subject + ": " + message));
    }

    /** The schema of a record's field, which a property may call by a former name. */
    static JsonNode fieldOf(JsonNode record, String name) {
        JsonNode found = record.path("fields").path(name);
        for (JsonNode field : record.path("fields")) {
            for (JsonNode former : field.path("formerNames")) {
                found = found.isMissingNode() && former.asText().equals(name) ? field : found;
            }
        }
        return found;
    }

    ObjectNode fields(JsonNode record, Map<String, Element> members) {
        ObjectNode fields = JsonTrees.object();
        members.forEach((name, member) -> {
            JsonNode value = convert(fieldOf(record, name), member);
            if (value != null) {
                fields.set(name, value);
            }
        });
        return fields;
    }

    /** Null for a value that Tiled has as unset. */
    private @Nullable JsonNode convert(JsonNode field, Element property) {
        String text = property.value();
        String kind = field.path("kind").asText();
        if (kind.equals("optional")) {
            JsonNode item = field.path("items");
            boolean isNone = property.children.isEmpty()
                    && (text.isEmpty()
                            || (text.equals("0") && item.path("kind").asText().equals("entity")));
            return isNone ? NullNode.getInstance() : convert(item, property);
        } else if (property.get("type").equals("class")) {
            return fields(field, property.properties());
        } else if (property.get("type").equals("list")) {
            ArrayNode items = JsonTrees.array();
            for (Element item : property.all("item")) {
                items.add(
                        Optional.ofNullable(convert(field.path("items"), item)).orElse(TextNode.valueOf("")));
            }
            return items;
        }
        return switch (kind) {
            case "boolean" ->
                text.matches("true|false") ? BooleanNode.valueOf(text.equals("true")) : TextNode.valueOf(text);
            case "byte", "short", "int", "long", "float", "double" ->
                isNumber(text) ? JsonTrees.number(plain(text)) : TextNode.valueOf(text);
            case "color" -> text.isEmpty() ? null : TextNode.valueOf(text.replaceFirst("^#..(?=.{6}$)", "#"));
            case "entity" -> TextNode.valueOf(entity(property));
            case "asset" -> TextNode.valueOf(asset(property, field.path("asset").asText()));
            case "record", "list", "set", "map", "choice", "codec" -> text.isEmpty() ? null : asJson(text);
            default -> TextNode.valueOf(text);
        };
    }

    private static boolean isNumber(String text) {
        return text.length() < 100 && text.trim().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    }

    private static String plain(String number) {
        BigDecimal value = new BigDecimal(number.trim());
        return value.signum() == 0 ? "0" : value.stripTrailingZeros().toPlainString();
    }

    private static JsonNode asJson(String text) {
        try {
            return JsonTrees.parse("", "{\"value\":" + text + "}").path("value");
        } catch (ProblemException noJson) {
            return TextNode.valueOf(text);
        }
    }

    private String entity(Element property) {
        String id = idIn(property);
        if (!id.isEmpty() && !isNumber(id)) {
            return id;
        }
        if (!id.isEmpty() && !id.equals("0") && !objectGuids.containsKey(id)) {
            warn("dangling-reference", nameOf(property) + " names object " + id + ", which this map does not have.");
        }
        return objectGuids.getOrDefault(id, "");
    }

    private static String idIn(Element property) {
        return isNumber(property.value()) ? plain(property.value()) : property.value();
    }

    private static String nameOf(Element property) {
        return property.get("name").isEmpty() ? "An item" : "\"" + property.get("name") + "\"";
    }

    /** JSON does not say that a class's member is a file, so any text that is a file's path is taken for that. */
    String asset(Element property, String kind) {
        String text = property.value();
        if (text.isEmpty() || AssetIds.isUrl(text)) {
            return text;
        }
        boolean isFile = property.get("type").equals("file") || text.contains(".");
        try {
            String path = property.resolve(text);
            String guid = scene.guidOf(path, kind.equals("scene") || kind.equals("prefab"));
            if (guid == null && !isFile) {
                return text;
            } else if (guid == null) {
                warn("missing-file", nameOf(property) + " names " + path + ", which does not exist.");
            } else if (guid.isEmpty()) {
                warn(
                        "unresolved-asset",
                        nameOf(property) + " names " + path + ", which has no guid. Run diorama import.");
            }
            return guid == null ? "" : guid;
        } catch (ProblemException outside) {
            warn(outside.problem().code(), outside.problem().message());
            return "";
        }
    }

    /** The fields of a {@link TiledProperties}. */
    ObjectNode others(Map<String, Element> properties) {
        Map<String, String> texts = new TreeMap<>();
        ObjectNode fields = JsonTrees.object();
        new TreeMap<>(properties).forEach((name, property) -> {
            flatten(name, property, texts);
            String target = objectGuids.get(idIn(property));
            if (property.get("type").equals("object") && target != null) {
                JsonTrees.objectIn(fields, "objects").put(name, target);
            } else if (property.get("type").equals("file") && !property.value().isEmpty()) {
                texts.put(name, pathOf(property));
            }
        });
        texts.forEach((name, text) -> JsonTrees.objectIn(fields, "values").put(name, text));
        return fields;
    }

    private static String pathOf(Element property) {
        try {
            return AssetIds.isUrl(property.value()) ? property.value() : property.resolve(property.value());
        } catch (ProblemException outside) {
            return property.value();
        }
    }

    private static void flatten(String name, Element property, Map<String, String> texts) {
        String type = property.get("type");
        if (type.equals("class")) {
            property.properties().forEach((member, value) -> flatten(name + "." + member, value, texts));
        } else if (type.equals("list")) {
            List<Element> items = property.all("item");
            for (int at = 0; at < items.size(); at++) {
                flatten(name + "." + at, items.get(at), texts);
            }
        } else {
            texts.put(
                    name,
                    type.equals("float") && isNumber(property.value()) ? plain(property.value()) : property.value());
        }
    }
}
