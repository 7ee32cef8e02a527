package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A test of one field: {@code Trait.field OP value}.
 *
 * @param field may go on into nested values, as in {@code points.0.x}
 */
record Where(String trait, String field, String operator, String value) {
    private static final Pattern FORM =
            Pattern.compile("\\s*([^\\s.=!<>~]+)\\.([^\\s=!<>~]+)\\s*(==|!=|>=|<=|[=><~])\\s*(.*)", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1", Pattern.DOTALL);

    /** Throws an {@code IllegalArgumentException} that says what is wrong. */
    static Where parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    "Write it as Trait.field OP value, where OP is one of = == != > >= < <= ~.");
        }
        String value = form.group(4).strip();
        Matcher quoted = QUOTED.matcher(value);
        Where where =
                new Where(form.group(1), form.group(2), form.group(3), quoted.matches() ? quoted.group(2) : value);
        if (where.isOrdering() && numberIn(where.value) == null) {
            throw new IllegalArgumentException(where.operator + " compares with a number.");
        }
        return where;
    }

    private boolean isOrdering() {
        return operator.startsWith("<") || operator.startsWith(">");
    }

    String topField() {
        return field.split("\\.", -1)[0];
    }

    /** An entity that lacks the field matches nothing, not even {@code !=}. */
    boolean matches(JsonNode traits) {
        JsonNode held = traits.path(trait);
        for (String step : field.split("\\.", -1)) {
            held = held.isArray() && step.matches("\\d{1,9}") ? held.path(Integer.parseInt(step)) : held.path(step);
        }
        if (held.isMissingNode()) {
            return false;
        }
        String text = held.isTextual() ? held.textValue() : JsonTrees.text(held);
        // By digits, so that a float's 0.1 is the 0.1 that was typed.
        BigDecimal left = held.isNumber() ? numberIn(text) : null;
        BigDecimal right = numberIn(value);
        boolean isNumeric = left != null && right != null;
        int order = left != null && right != null ? left.compareTo(right) : text.compareTo(value);
        return switch (operator) {
            case "~" -> text.toLowerCase(Locale.ROOT).contains(value.toLowerCase(Locale.ROOT));
            case "!=" -> order != 0;
            case ">" -> isNumeric && order > 0;
            case ">=" -> isNumeric && order >= 0;
            case "<" -> isNumeric && order < 0;
            case "<=" -> isNumeric && order <= 0;
            default -> order == 0;
        };
    }

    private static @Nullable BigDecimal numberIn(String text) {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }
}
