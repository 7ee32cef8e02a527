package dev.diorama.internal.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.trait.SavedFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object or an array of a tree, as a game's migration step sees it.
 *
 * @param absent hears of each field that was read and is not there
 */
public record TreeFields(JsonNode node, boolean isOverride, Consumer<String> absent) implements SavedFields {
    private TreeFields(JsonNode whole) {
        this(whole, false, field -> {});
    }
    /** Whether a value is one that a {@code float} or {@code double} field takes. */
    public static boolean isReal(JsonNode value) {
        return value.isNumber() || List.of("NaN", "Infinity", "-Infinity").contains(JsonTrees.string(value));
    }

    @Override
    public List<String> names() {
        List<String> names = new ArrayList<>();
        node.fieldNames().forEachRemaining(names::add);
        while (names.size() < node.size()) {
            names.add(Integer.toString(names.size()));
        }
        return names;
    }

    @Override
    public boolean has(String field) {
        return get(field) != null;
    }

    @Override
    public double getDouble(String field, double fallback) {
        JsonNode value = get(field, TreeFields::isReal, "a number");
        return value == null ? fallback : Double.parseDouble(value.asText());
    }

    @Override
    public long getLong(String field, long fallback) {
        JsonNode value = get(field, JsonTrees::isLong, "a whole number");
        return value == null ? fallback : value.longValue();
    }

    @Override
    public boolean getBoolean(String field, boolean fallback) {
        JsonNode value = get(field, JsonNode::isBoolean, "true or false");
        return value == null ? fallback : value.booleanValue();
    }

    @Override
    public String getString(String field, String fallback) {
        JsonNode value = get(field, JsonNode::isTextual, "a string");
        return value == null ? fallback : value.textValue();
    }

    @Override
    public @Nullable SavedFields getRecord(String field) {
        JsonNode value = get(field, JsonNode::isObject, "an object");
        return value == null ? null : new TreeFields(value);
    }

    @Override
    public @Nullable SavedFields getList(String field) {
        JsonNode value = get(field, JsonNode::isArray, "a list");
        return value == null ? null : new TreeFields(value);
    }

    @Override
    public void setDouble(String field, double value) {
        set(field, JsonTrees.number(value));
    }

    @Override
    public void setLong(String field, long value) {
        set(field, JsonTrees.number(value));
    }

    @Override
    public void setBoolean(String field, boolean value) {
        set(field, BooleanNode.valueOf(value));
    }

    @Override
    public void setString(String field, String value) {
        set(field, TextNode.valueOf(value));
    }

    @Override
    public SavedFields setRecord(String field) {
        JsonNode value = JsonTrees.object();
        set(field, value);
        return new TreeFields(value);
    }

    @Override
    public SavedFields setList(String field) {
        JsonNode value = JsonTrees.array();
        set(field, value);
        return new TreeFields(value);
    }

    @Override
    public void rename(String field, String newName) {
        JsonNode value = get(field);
        if (value != null) {
            remove(field);
            set(newName, value);
        }
    }

    @Override
    public void remove(String field) {
        if (node instanceof ArrayNode items) {
            items.remove(Integer.parseInt(field));
        } else {
            ((ObjectNode) node).remove(field);
        }
    }

    private @Nullable JsonNode get(String field) {
        return node.isArray() ? node.get(Integer.parseInt(field)) : node.get(field);
    }

    private @Nullable JsonNode get(String field, Predicate<JsonNode> fits, String expected) {
        JsonNode value = get(field);
        if (value == null) {
            absent.accept(field);
        } else if (!fits.test(value)) {
            throw new IllegalArgumentException(
                    "\"" + field + "\" must be " + expected + ", but is " + JsonTrees.describe(value) + ".");
        }
        return value;
    }

    private void set(String field, JsonNode value) {
        if (!(node instanceof ArrayNode items)) {
            ((ObjectNode) node).set(field, value);
        } else if (Integer.parseInt(field) == items.size()) {
            items.add(value);
        } else {
            items.set(Integer.parseInt(field), value);
        }
    }
}
