package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import dev.diorama.spi.form.ChoiceForm;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * JSON trees that lose nothing: numbers keep their digits and are equal by value, and every node knows its line and
 * column. Use {@link #text} in place of a node's {@code toString}, which starts Jackson's data binding.
 */
public final class JsonTrees {
    private JsonTrees() {}

    /** What {@link Json#broken} turns into the finding {@code repeated-key}. */
    static final class RepeatedKey extends JsonParseException {
        private static final long serialVersionUID = 1L;

        final String key;

        RepeatedKey(JsonParser parser, String key, JsonLocation at) {
            super(parser, "Repeated key " + key, at);
            this.key = key;
        }
    }

    private interface Repeats {
        void found(RepeatedKey repeat) throws RepeatedKey;
    }

    /** Reads the value at the parser's current token and leaves it on the value's last. A repeated key is refused. */
    public static JsonNode read(JsonParser parser) throws IOException {
        return read(parser, null, repeat -> {
            throw repeat;
        });
    }

    /** Reads a whole file and closes the stream. Every failure is a {@code ProblemException}. */
    public static JsonNode parse(String file, InputStream in) {
        return parse(file, in, problem -> {
            throw new ProblemException(problem, null);
        });
    }

    /** The same, but reports each repeated key and goes on with the first value. */
    public static JsonNode parse(String file, InputStream in, ProblemListener repeatedKeys) {
        JsonParser failing = null;
        try (InputStream stream = in;
                JsonParser parser = Json.parser(stream)) {
            failing = parser;
            Json.begin(file, parser);
            try {
                JsonNode tree = read(
                        parser,
                        null,
                        repeat -> repeatedKeys.report(Json.broken(file, repeat).problem()));
                Json.end(file, parser);
                return tree;
            } catch (OutOfMemoryError e) {
                throw Json.tooLarge(file, parser, e);
            }
        } catch (IOException e) {
            throw Json.broken(file, e, failing);
        }
    }

    /** Reads a whole file of a project. */
    public static JsonNode parse(AssetSource source, String path) {
        try {
            return parse(path, source.open(AssetPaths.confine(path)));
        } catch (IOException e) {
            throw Json.broken(path, e);
        }
    }

    /** Reads JSON that is already text; {@code file} names it in findings. */
    public static JsonNode parse(String file, String text) {
        try (JsonParser parser = Json.parser(text)) {
            Json.begin(file, parser);
            JsonNode tree = read(parser);
            Json.end(file, parser);
            return tree;
        } catch (IOException e) {
            throw Json.broken(file, e);
        }
    }

    /** The key of a value in an object, as a text or a number that findings can place. */
    public static JsonNode keyOf(JsonNode value, String key, boolean isNumber) {
        return isNumber ? new Digits(key, Placed.Spot.of(value)) : new Placed.Text(key, Placed.Spot.of(value));
    }

    private static JsonNode read(JsonParser parser, @Nullable JsonLocation key, Repeats repeats) throws IOException {
        JsonLocation value = parser.currentTokenLocation();
        Placed.Spot spot = Placed.Spot.at(key == null ? value : key, value);
        return switch (parser.currentToken()) {
            case START_OBJECT -> readFields(parser, new Placed.Fields(spot), repeats);
            case START_ARRAY -> {
                ArrayNode items = new Placed.Items(spot);
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, null, repeats));
                }
                yield items;
            }
            case VALUE_STRING -> new Placed.Text(parser.getText(), spot);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Digits(parser.getText(), spot);
            case VALUE_TRUE, VALUE_FALSE -> new Placed.Flag(parser.getBooleanValue(), spot);
            case VALUE_NULL -> new Placed.Null(spot);
            default -> throw new IllegalStateException("No value starts at " + parser.currentToken());
        };
    }

    private static ObjectNode readFields(JsonParser parser, ObjectNode fields, Repeats repeats) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            JsonLocation key = parser.currentTokenLocation();
            parser.nextToken();
            if (fields.putIfAbsent(name, read(parser, key, repeats)) != null) {
                repeats.found(new RepeatedKey(parser, name, key));
            }
        }
        return fields;
    }

    /** A parser before the tree's first token, which gives the places and digits that the tree remembers. */
    public static JsonParser parser(JsonNode tree) {
        return new TreeParser(tree);
    }

    /** A tree as a file's bytes, with the final newline. */
    public static byte[] print(JsonNode tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Printer out = Printer.of(bytes)) {
            out.value(tree);
            out.endFile();
        } catch (IOException e) {
            throw Json.unwritable("", e);
        }
        return bytes.toByteArray();
    }

    /** A tree as text on one line. */
    public static String text(JsonNode tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Printer out = Printer.onOneLine(bytes)) {
            out.value(tree);
        } catch (IOException e) {
            throw Json.unwritable("", e);
        }
        return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }

    /** Where a key of an object is; where the object is if it has no such key, or the key came from no file. */
    public static Place placeOf(String file, JsonNode container, String key) {
        Place place = placeOf(file, container.path(key));
        return place.line() == 0 ? placeOf(file, container) : place;
    }

    /** Where a node is: at its key if it has one. */
    public static Place placeOf(String file, JsonNode node) {
        Placed.Spot spot = Placed.Spot.of(node);
        return new Place(file, spot.keyLine(), spot.keyColumn());
    }

    /** A number with exactly these digits, which must be a JSON number. */
    public static JsonNode number(String digits) {
        return new Digits(digits, Placed.Spot.NONE);
    }

    /** A whole number that equals the same one read from a file. */
    public static JsonNode number(long value) {
        return number(Long.toString(value));
    }

    /** A {@code float} as the format writes it. */
    public static JsonNode number(float value) {
        return Float.isFinite(value) ? number(Json.text(value)) : TextNode.valueOf(Json.text(value));
    }

    /** A {@code double} as the format writes it. */
    public static JsonNode number(double value) {
        return Double.isFinite(value) ? number(Json.text(value)) : TextNode.valueOf(Json.text(value));
    }

    /** Whether a node is a whole number that fits an {@code int}, however it is spelled. */
    public static boolean isInt(JsonNode node) {
        return isLong(node) && node.canConvertToInt();
    }

    /** Whether a node is a whole number that fits a {@code long}, however it is spelled. */
    public static boolean isLong(JsonNode node) {
        return node.isNumber() && node.canConvertToLong() && node.canConvertToExactIntegral();
    }

    /** A node's string, or the empty one if it is anything else. */
    public static String string(JsonNode node) {
        return node.isTextual() ? node.textValue() : "";
    }

    /** An empty object. */
    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** An empty array. */
    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    /** The object under a key, which takes the place of anything else. */
    public static ObjectNode objectIn(ObjectNode parent, String key) {
        return parent.get(key) instanceof ObjectNode object ? object : parent.putObject(key);
    }

    /** The array under a key, which takes the place of anything else. */
    public static ArrayNode arrayIn(ObjectNode parent, String key) {
        return parent.get(key) instanceof ArrayNode array ? array : parent.putArray(key);
    }

    /** By text too, since trees compare numbers by value and so take -0 for 0. */
    public static boolean isSame(JsonNode a, JsonNode b) {
        return a.equals(b)
                && (a.isContainerNode() ? text(a).equals(text(b)) : a.asText().equals(b.asText()));
    }

    /** The same as {@link #describe} for what should be a case of a sealed interface. */
    public static String describeCase(JsonNode value) {
        if (!value.isObject()) {
            return describe(value);
        }
        return value.has(ChoiceForm.TYPE)
                ? "one whose \"type\" is " + describe(value.get(ChoiceForm.TYPE))
                : "one with no \"type\"";
    }

    /** A short description of a value, for a finding. */
    public static String describe(JsonNode value) {
        if (value.isContainerNode()) {
            return value.isObject() ? "an object" : "a list";
        }
        String text = value.isMissingNode() ? "absent" : text(value);
        return text.length() <= 60 ? text : text.substring(0, text.offsetByCodePoints(0, 28)) + "...";
    }
}
