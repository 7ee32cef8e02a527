package dev.diorama.processor.read;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.Spelling;
import dev.diorama.processor.model.ValueType;
import dev.diorama.processor.model.ValueType.Scalar;
import java.util.List;
import java.util.Set;

/** Works out a field's default, as the complete value that a save would write. */
final class Defaults {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Defaults() {}

    /** The default of a field that declares none. */
    static JsonNode implied(ValueType type) {
        if (type instanceof Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN -> NODES.booleanNode(false);
                case CHAR -> NODES.textNode("\0");
                case STRING -> NODES.textNode("");
                default -> NODES.numberNode(0);
            };
        } else if (type instanceof ValueType.Asset || type instanceof ValueType.Entity) {
            return NODES.textNode("");
        } else if (type instanceof ValueType.Choice choice) {
            return NODES.textNode(choice.constants().get(0).saved());
        } else if (type instanceof ValueType.Sequence) {
            return NODES.arrayNode();
        } else if (type instanceof ValueType.Nested nested) {
            ObjectNode object = NODES.objectNode();
            nested.fields().stream()
                    .filter(field -> !field.runtimeOnly() && !field.initial().isMissingNode())
                    .forEach(field -> object.set(field.name().saved(), field.initial()));
            return object;
        }
        return NODES.missingNode();
    }

    /** The default that the text of a {@code @Default} gives. */
    static JsonNode parse(ValueType type, String text) throws Refusal {
        boolean bare = type == Scalar.STRING
                || type == Scalar.CHAR
                || type instanceof ValueType.Asset
                || type instanceof ValueType.Choice;
        JsonNode value = NODES.textNode(text);
        try {
            value = bare ? value : JSON.readTree(text);
        } catch (JacksonException notJson) {
            // Text such as NaN or #ff8800 stands for itself; any other is refused below, with what would be right.
        }
        return complete(type, value.isMissingNode() ? NODES.textNode(text) : value);
    }

    private static JsonNode complete(ValueType type, JsonNode value) throws Refusal {
        if (type instanceof Scalar scalar) {
            return scalar(scalar, value);
        } else if (type instanceof ValueType.Asset) {
            return scalar(Scalar.STRING, value);
        } else if (type instanceof ValueType.Entity) {
            require(value.equals(implied(type)), value, "none, since a reference always starts as no entity");
            return value;
        } else if (type instanceof ValueType.Choice choice) {
            return constant(choice.constants(), value);
        } else if (type instanceof ValueType.Sequence list) {
            require(value.isArray(), value, "a JSON array, such as [1, 2]");
            ArrayNode items = NODES.arrayNode();
            for (JsonNode item : value) {
                items.add(complete(list.item(), item));
            }
            return items;
        } else if (type instanceof ValueType.Nested nested) {
            return object(nested, value);
        }
        throw new Refusal(
                Misuse.BAD_DEFAULT,
                "cannot have a @Default. Remove it: a codec's field starts as its initial(), and a runtime-only"
                        + " object as null.");
    }

    private static JsonNode object(ValueType.Nested nested, JsonNode value) throws Refusal {
        List<Field> saved =
                nested.fields().stream().filter(field -> !field.runtimeOnly()).toList();
        List<String> keys = saved.stream().map(field -> field.name().saved()).toList();
        require(
                value.isObject() && value.propertyStream().allMatch(entry -> keys.contains(entry.getKey())),
                value,
                "a JSON object with keys among " + keys);
        ObjectNode object = (ObjectNode) implied(nested);
        for (Field field : saved) {
            if (value.has(field.name().saved())) {
                object.set(
                        field.name().saved(),
                        complete(field.type(), value.path(field.name().saved())));
            }
        }
        return object;
    }

    private static JsonNode constant(List<Spelling> constants, JsonNode value) throws Refusal {
        String name = value.asText();
        return constants.stream()
                .filter(constant -> constant.inFiles().contains(name))
                .findFirst()
                .or(() -> constants.stream()
                        .filter(constant -> constant.java().equals(name))
                        .findFirst())
                .map(constant -> NODES.textNode(constant.saved()))
                .orElseThrow(() -> refusal(
                        value,
                        "one of " + constants.stream().map(Spelling::saved).toList()));
    }

    private static JsonNode scalar(Scalar scalar, JsonNode value) throws Refusal {
        return switch (scalar) {
            case BOOLEAN -> require(value.isBoolean(), value, "true or false");
            case STRING -> require(value.isTextual(), value, "a string");
            case CHAR -> require(value.isTextual() && value.asText().length() == 1, value, "one character");
            case BYTE -> whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> whole(value, Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> whole(value, Long.MIN_VALUE, Long.MAX_VALUE);
            case FLOAT, DOUBLE -> real(scalar, value);
            case COLOR -> color(value);
        };
    }

    private static JsonNode color(JsonNode value) throws Refusal {
        if (value.asText().matches("(#|0x)\\p{XDigit}{6}")) {
            return NODES.numberNode(Integer.decode(value.asText()));
        }
        boolean fits = value.isInt() && value.intValue() >= 0 && value.intValue() <= 0xFFFFFF;
        return require(fits, value, "a colour, such as #ff8800");
    }

    private static JsonNode whole(JsonNode value, long min, long max) throws Refusal {
        boolean fits = value.isIntegralNumber()
                && value.canConvertToLong()
                && value.longValue() >= min
                && value.longValue() <= max;
        return require(fits, value, "a whole number from " + min + " to " + max);
    }

    private static JsonNode real(Scalar scalar, JsonNode value) throws Refusal {
        if (NOT_FINITE.contains(value.asText()) && value.isTextual()) {
            return value;
        }
        boolean fits =
                scalar == Scalar.FLOAT ? Float.isFinite(value.floatValue()) : Double.isFinite(value.doubleValue());
        return require(
                value.isNumber() && fits,
                value,
                "a JSON number that fits a " + scalar.javaType() + ", such as 0.5, or NaN, Infinity or -Infinity");
    }

    private static JsonNode require(boolean holds, JsonNode value, String wanted) throws Refusal {
        if (!holds) {
            throw refusal(value, wanted);
        }
        return value;
    }

    private static Refusal refusal(JsonNode value, String wanted) {
        return new Refusal(Misuse.BAD_DEFAULT, "cannot default to " + value + ". Give " + wanted + ".");
    }
}
