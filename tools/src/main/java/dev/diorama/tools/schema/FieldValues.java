package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.TreeFields;
import dev.diorama.spi.form.ValueForms;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which values each kind of field takes, and how the world's writer would spell them. */
public final class FieldValues {
    private static final Pattern COLOR = Pattern.compile("#[0-9a-fA-F]{6}");

    private FieldValues() {}

    /** What the field takes, if the value is something else. */
    static @Nullable String expected(FieldSchema field, JsonNode value) {
        return switch (field.kind) {
            case "boolean" -> value.isBoolean() ? null : "true or false";
            case "byte" -> whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "short" -> whole(value, Short.MIN_VALUE, Short.MAX_VALUE);
            case "int" -> whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "long" -> JsonTrees.isLong(value) ? null : "a whole number that fits a long";
            case "float" -> real(value, Float.isFinite(value.floatValue()), field);
            case "double" -> real(value, Double.isFinite(value.doubleValue()), field);
            case "char" -> JsonTrees.string(value).length() == 1 ? null : "a string of one character";
            case "string" -> value.isTextual() ? null : "a string";
            case "asset" -> value.isTextual() ? null : "an asset's guid";
            case "color" ->
                JsonTrees.isInt(value) || COLOR.matcher(JsonTrees.string(value)).matches()
                        ? null
                        : "a colour: a whole number or \"#rrggbb\"";
            case "enum" -> field.option(JsonTrees.string(value)).isEmpty() ? "one of " + field.options : null;
            case "entity" ->
                value.isTextual() || (JsonTrees.isLong(value) && value.longValue() >= 0) ? null : "an entity's guid";
            case "uuid" -> ValueForms.parseUuid(JsonTrees.string(value)) != null ? null : "a UUID";
            case "choice" ->
                field.caseOf(value) != null ? null : "an object whose \"type\" is one of " + field.choices();
            case "record", "map" -> value.isObject() ? null : "an object";
            case "list", "set", "bindings" -> value.isArray() ? null : "a list";
            default -> null;
        };
    }

    /** The range that a well-typed number is outside of; null if it is within, or is no number. */
    static @Nullable String missedRange(FieldSchema field, JsonNode value, boolean mustBeFinite) {
        if (!Set.of("byte", "short", "int", "long", "float", "double").contains(field.kind)) {
            return null;
        }
        JsonNode min = field.entry.path("min");
        JsonNode max = field.entry.path("max");
        // A float's bounds are compared as floats, or 0.1 would be above a maximum of 0.1.
        ToDoubleFunction<JsonNode> number = each -> {
            double read = each.isNumber() ? each.doubleValue() : Double.parseDouble(each.asText());
            return field.kind.equals("float") ? (float) read : read;
        };
        double given = number.applyAsDouble(value);
        if ((min.isNumber() && !(given >= number.applyAsDouble(min)))
                || (max.isNumber() && !(given <= number.applyAsDouble(max)))) {
            return !max.isNumber()
                    ? "at least " + min.asText()
                    : !min.isNumber() ? "at most " + max.asText() : "from " + min.asText() + " to " + max.asText();
        }
        return mustBeFinite && !Double.isFinite(given) ? "a finite number" : null;
    }

    /** A map's key as a value of its kind. */
    static JsonNode ofKey(FieldSchema keys, String text, JsonNode value) {
        boolean isNumber =
                Set.of("byte", "short", "int", "long", "color").contains(keys.kind) && text.matches("[+-]?[0-9]+");
        return JsonTrees.keyOf(value, isNumber ? new BigInteger(text).toString() : text, isNumber);
    }

    private static @Nullable String whole(JsonNode value, int min, int max) {
        return JsonTrees.isInt(value) && value.intValue() >= min && value.intValue() <= max
                ? null
                : "a whole number from " + min + " to " + max;
    }

    private static @Nullable String real(JsonNode value, boolean fits, FieldSchema field) {
        if (!TreeFields.isReal(value)) {
            return "a number";
        }
        return fits ? null : "a number that fits a " + field.kind;
    }

    /** The saved form of a value that the field takes. */
    public static JsonNode saved(FieldSchema field, JsonNode value) {
        return switch (field.kind) {
            case "byte", "short", "int", "long" -> JsonTrees.number(value.longValue());
            case "float" -> value.isNumber() ? JsonTrees.number(value.floatValue()) : value;
            case "double" -> value.isNumber() ? JsonTrees.number(value.doubleValue()) : value;
            case "color" ->
                JsonTrees.number(
                        value.isNumber()
                                ? value.longValue()
                                : Long.parseLong(value.textValue().substring(1), 16));
            case "uuid" -> TextNode.valueOf(value.textValue().toLowerCase(Locale.ROOT));
            case "enum" -> TextNode.valueOf(field.option(value.textValue()));
            default -> value;
        };
    }
}
