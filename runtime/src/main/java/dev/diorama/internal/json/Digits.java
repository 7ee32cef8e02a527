package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.NumericNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A number as it was written. {@code 1} equals {@code 1.0}, but {@code -0.0} does not equal {@code 0}. */
final class Digits extends NumericNode implements Placed {
    private static final long serialVersionUID = 1L;
    private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);
    /** Beyond this, an exponent is cut before any arithmetic, which would otherwise take hours. */
    private static final int MAX_EXPONENT = 9999;

    private final String text;
    private final boolean integer;
    private final Spot spot;

    Digits(String text, Spot spot) {
        // Most of a scene's numbers are 0 or 1, and a tree need not hold a string for each.
        this.text = text.length() == 1 ? text.intern() : text;
        this.spot = spot;
        integer = text.indexOf('.') < 0 && exponentAt() < 0;
    }

    private int exponentAt() {
        return Math.max(text.indexOf('e'), text.indexOf('E'));
    }

    private boolean isShortInteger() {
        return integer && text.length() < 19;
    }

    @Override
    public Spot spot() {
        return spot;
    }

    @Override
    public String asText() {
        return text;
    }

    @Override
    public JsonToken asToken() {
        return integer ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    @Override
    public JsonParser.NumberType numberType() {
        if (!integer) {
            return JsonParser.NumberType.DOUBLE;
        }
        if (canConvertToInt()) {
            return JsonParser.NumberType.INT;
        }
        return canConvertToLong() ? JsonParser.NumberType.LONG : JsonParser.NumberType.BIG_INTEGER;
    }

    @Override
    public boolean isIntegralNumber() {
        return integer;
    }

    @Override
    public boolean isFloatingPointNumber() {
        return !integer;
    }

    @Override
    public boolean isInt() {
        return numberType() == JsonParser.NumberType.INT;
    }

    @Override
    public boolean isLong() {
        return numberType() == JsonParser.NumberType.LONG;
    }

    @Override
    public Number numberValue() {
        return switch (numberType()) {
            case INT -> Integer.valueOf(intValue());
            case LONG -> Long.valueOf(longValue());
            case BIG_INTEGER -> bigIntegerValue();
            default -> Double.valueOf(doubleValue());
        };
    }

    @Override
    public int intValue() {
        return (int) longValue();
    }

    @Override
    public long longValue() {
        return isShortInteger() ? Long.parseLong(text) : decimalValue().longValue();
    }

    @Override
    public float floatValue() {
        return NumberInput.parseFloat(text, true);
    }

    @Override
    public double doubleValue() {
        return NumberInput.parseDouble(text, true);
    }

    @Override
    public BigDecimal decimalValue() {
        int e = exponentAt();
        if (e < 0) {
            return new BigDecimal(text);
        }
        double exponent = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, Double.parseDouble(text.substring(e + 1))));
        return new BigDecimal(text.substring(0, e)).scaleByPowerOfTen((int) exponent);
    }

    @Override
    public BigInteger bigIntegerValue() {
        return decimalValue().toBigInteger();
    }

    @Override
    public boolean canConvertToInt() {
        return canConvertToLong() && longValue() == intValue();
    }

    @Override
    public boolean canConvertToLong() {
        return isShortInteger()
                || (decimalValue().compareTo(MIN_LONG) >= 0 && decimalValue().compareTo(MAX_LONG) <= 0);
    }

    @Override
    public boolean canConvertToExactIntegral() {
        return integer || decimalValue().stripTrailingZeros().scale() <= 0;
    }

    @Override
    public void serialize(JsonGenerator out, SerializerProvider unused) throws IOException {
        out.writeNumber(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Digits that
                && (text.equals(that.text)
                        || (text.startsWith("-") == that.text.startsWith("-")
                                && decimalValue().compareTo(that.decimalValue()) == 0));
    }

    @Override
    public int hashCode() {
        return Double.hashCode(doubleValue());
    }
}
