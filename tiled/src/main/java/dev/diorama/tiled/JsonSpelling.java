package dev.diorama.tiled;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Reads {@code .tmj}, {@code .tsj} and {@code .tj} into the elements that XML has. */
final class JsonSpelling {
    private static final Map<String, String> ITEMS =
            Map.of("layers", "layer", "objects", "object", "tilesets", "tileset", "tiles", "tile");
    private static final Set<String> PARTS = Set.of("object", "tileset", "text");
    private static final Set<String> SHAPES = Set.of("point", "ellipse", "capsule");

    private final String file;
    private final JsonParser parser;

    private JsonSpelling(String file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static Element read(String file, InputStream in) throws IOException {
        try (JsonParser parser = Json.parser(in)) {
            try {
                Json.begin(file, parser);
                Element root = new JsonSpelling(file, parser).element("");
                Json.end(file, parser);
                root.name = root.get("type");
                return root;
            } catch (IOException failure) {
                throw Json.broken(file, failure, parser);
            }
        }
    }

    private Element start(String name) {
        return new Element(file, parser.currentTokenLocation().getLineNr(), name);
    }

    private Element element(String name) throws IOException {
        Element element = start(name);
        if (!parser.isExpectedStartObjectToken()) {
            throw element.invalid("An object in braces must come here.");
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_ARRAY) {
                readArray(element, key);
            } else if (token == JsonToken.START_OBJECT && PARTS.contains(key)) {
                element.children.add(element(key));
            } else if (token == JsonToken.START_OBJECT && key.equals("properties")) {
                // Before Tiled 1.2.
                addMembers(element, JsonTrees.read(parser));
            } else if (token == JsonToken.VALUE_TRUE && SHAPES.contains(key)) {
                element.children.add(start(key));
            } else if (token.isBoolean()) {
                element.attributes.put(key, token == JsonToken.VALUE_TRUE ? "1" : "0");
            } else if (token.isScalarValue() && !key.equals("data")) {
                element.attributes.put(key, parser.getText());
            } else {
                parser.skipChildren();
            }
        }
        element.text = element.get("text");
        if (name.equals("layer") && !element.get("type").equals("tilelayer")) {
            element.name = element.get("type");
        }
        return element;
    }

    private void readArray(Element owner, String key) throws IOException {
        String item = ITEMS.get(key);
        if (item != null) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                owner.children.add(element(item));
            }
        } else if (key.equals("polygon") || key.equals("polyline")) {
            Element line = start(key);
            StringJoiner points = new StringJoiner(" ");
            JsonTrees.read(parser)
                    .forEach(point -> points.add(
                            point.path("x").asText() + "," + point.path("y").asText()));
            line.attributes.put("points", points.toString());
            owner.children.add(line);
        } else if (key.equals("properties")) {
            Element list = start(key);
            JsonTrees.read(parser).forEach(property -> list.children.add(typed("property", property)));
            owner.children.add(list);
        } else {
            parser.skipChildren();
        }
    }

    private Element typed(String name, JsonNode json) {
        Element property = untyped(name, json.path("value"));
        for (String key : List.of("name", "type", "propertytype")) {
            if (json.has(key)) {
                property.attributes.put(key, json.get(key).asText());
            }
        }
        return property;
    }

    /** A class's members are written without their types. */
    private Element untyped(String name, JsonNode value) {
        Element property = new Element(file, JsonTrees.placeOf(file, value).line(), name);
        if (value.isObject()) {
            property.attributes.put("type", "class");
            addMembers(property, value);
        } else if (value.isArray()) {
            property.attributes.put("type", "list");
            value.forEach(item -> property.children.add(typed("item", item)));
        } else {
            property.attributes.put("type", value.isNumber() ? "float" : "");
            property.attributes.put("value", value.asText());
        }
        return property;
    }

    private void addMembers(Element owner, JsonNode members) {
        Element list = start("properties");
        members.forEachEntry((name, value) -> {
            Element member = untyped("property", value);
            member.attributes.put("name", name);
            list.children.add(member);
        });
        owner.children.add(list);
    }
}
