package dev.diorama.processor.model;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Set;

/** Parses and checks the text of a {@code @Default}, giving the complete value that a save would write. */
public final class Defaults {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Defaults() {}

    /** Says why a default is wrong and what would be right, in words that follow the field's name. */
    public static final class Invalid extends Exception {
        private static final long serialVersionUID = 1;

        Invalid(String reason) {
            super(reason, null, false, false);
        }
    }

    /** The default that the text of a {@code @Default} gives. */
    public static JsonNode parse(ValueType type, String text) throws Invalid {
        JsonNode value = NODES.textNode(text);
        try {
            value = type.hasTextDefault() ? value : JSON.readTree(text);
        } catch (JacksonException notJson) {
            // Text such as NaN or #ff8800 stands for itself; any other is refused below, with what would be right.
        }
        return type.completeDefault(value.isMissingNode() ? NODES.textNode(text) : value);
    }

    static JsonNode scalar(Scalar scalar, JsonNode value) throws Invalid {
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

    private static JsonNode color(JsonNode value) throws Invalid {
        if (value.asText().matches("(#|0x)\\p{XDigit}{6}")) {
            return NODES.numberNode(Integer.decode(value.asText()));
        }
        boolean fits = value.isInt() && value.intValue() >= 0 && value.intValue() <= 0xFFFFFF;
        return require(fits, value, "a colour, such as #ff8800");
    }

    private static JsonNode whole(JsonNode value, long min, long max) throws Invalid {
        boolean fits = value.isIntegralNumber()
                && value.canConvertToLong()
                && value.longValue() >= min
                && value.longValue() <= max;
        return require(fits, value, "a whole number from " + min + " to " + max);
    }

    private static JsonNode real(Scalar scalar, JsonNode value) throws Invalid {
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

    static JsonNode require(boolean holds, JsonNode value, String wanted) throws Invalid {
        if (!holds) {
            throw invalid(value, wanted);
        }
        return value;
    }

    static Invalid invalid(JsonNode value, String wanted) {
        return new Invalid("cannot default to " + value + ". Give " + wanted + ".");
    }
}
