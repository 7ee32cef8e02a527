package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.processor.code.Json;

/**
 * One component of a trait or of a record within it.
 *
 * @param initial the default, as a file would hold it; missing where a file cannot say it
 * @param doc the {@code @param} text, or empty
 */
public record Field(
        MemberName name,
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
        if (type instanceof RecordType nested) {
            started = new RecordType(
                    nested.javaType(),
                    nested.fields().stream()
                            .map(field -> !field.runtimeOnly && value.has(field.name.saved())
                                    ? field.startingAt(value.path(field.name.saved()))
                                    : field)
                            .toList(),
                    nested.isClass());
        }
        return new Field(name, started, value, runtimeOnly, worldOwned, bounds, doc);
    }

    /** This field's entry in the trait schema. */
    ObjectNode schema() {
        ObjectNode entry = type.schema();
        if (!initial.isMissingNode()) {
            entry.set("default", initial);
        }
        Json.putStrings(entry, "formerNames", name.former());
        if (runtimeOnly) {
            entry.put("runtimeOnly", true);
        }
        if (worldOwned) {
            entry.put("worldOwned", true);
        }
        ObjectNode number = entry;
        while (number.get("items") instanceof ObjectNode item) {
            number = item;
        }
        putBound(number, "min", bounds.min());
        putBound(number, "max", bounds.max());
        if (bounds.step() > 0) {
            putBound(number, "step", bounds.step());
        }
        if (!doc.isEmpty()) {
            entry.put("doc", doc);
        }
        return entry;
    }

    private static void putBound(ObjectNode entry, String key, double bound) {
        if (Math.abs(bound) < 1e15 && bound == Math.rint(bound)) {
            entry.put(key, (long) bound);
        } else if (Double.isFinite(bound)) {
            entry.put(key, bound);
        }
    }
}
