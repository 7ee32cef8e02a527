package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One component of a trait or of a record within it.
 *
 * @param initial the default, as a file would hold it; missing where a file cannot say it
 * @param doc the {@code @param} text, or empty
 */
public record Field(
        Spelling name,
        ValueType type,
        JsonNode initial,
        boolean runtimeOnly,
        boolean worldOwned,
        Bounds bounds,
        String doc) {
    /** A {@code @Range}. */
    public record Bounds(double min, double max, double step) {
        /** No hint. */
        public static final Bounds NONE = new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0);
    }

    /** This field with another default, which a record hands down to its own fields. */
    public Field startingAt(JsonNode value) {
        ValueType started = type;
        if (type instanceof ValueType.Nested nested) {
            started = new ValueType.Nested(
                    nested.javaType(),
                    nested.fields().stream()
                            .map(field -> !field.runtimeOnly && value.has(field.name.saved())
                                    ? field.startingAt(value.path(field.name.saved()))
                                    : field)
                            .toList());
        }
        return new Field(name, started, value, runtimeOnly, worldOwned, bounds, doc);
    }
}
