package dev.diorama.internal.preserved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A value inside a known trait that its columns could not take: an unknown field, or one of the wrong type.
 *
 * @param path field names and list indexes from the trait down
 * @param replacesValue whether a default stands in for it, as opposed to its having no field at all
 * @param guardDepth how much of the path leads to the value that must be unchanged for the patch to stand: the list
 *     item that holds it, or the stand-in for a wrong value. 0 for an unknown field outside lists, which always stands.
 * @param guard that value as it was loaded, with references reduced to whether they are set
 */
public record Patch(
        List<Object> path,
        JsonNode raw,
        boolean replacesValue,
        int guardDepth,
        @Nullable JsonNode guard) {

    public static Patch unguarded(List<Object> path, JsonNode raw, boolean replacesValue) {
        int depth = 0;
        while (depth < path.size() && !(path.get(depth) instanceof Integer)) {
            depth++;
        }
        return new Patch(path, raw, replacesValue, depth < path.size() ? depth + 1 : replacesValue ? depth : 0, null);
    }

    public Patch guardedBy(JsonNode outline) {
        return new Patch(
                path, raw, replacesValue, guardDepth, guardDepth == 0 ? null : descend(outline, path, guardDepth));
    }

    /** Whether setting a field replaces this value: the field is its stand-in, or lies inside or around that. */
    boolean isOverwrittenBy(String field, boolean inItems) {
        if (!replacesValue || (!inItems && path.stream().anyMatch(Integer.class::isInstance))) {
            return false;
        }
        String own = path.stream().map(step -> step + ".").collect(Collectors.joining());
        return own.startsWith(field + ".") || field.startsWith(own);
    }

    /** Puts the value back into a trait's tree, unless the game has since changed what stood in its place. */
    public void apply(JsonNode tree, JsonNode outline) {
        List<Object> target = guard == null || guard.equals(descend(outline, path, guardDepth)) ? path : moved(outline);
        if (target.isEmpty()) {
            return;
        }
        JsonNode holder = descend(tree, target, target.size() - 1);
        Object last = target.get(target.size() - 1);
        if (holder instanceof ObjectNode object && last instanceof String key) {
            object.set(key, raw.deepCopy());
        } else if (holder instanceof ArrayNode array && last instanceof Integer index && index < array.size()) {
            array.set(index, raw.<JsonNode>deepCopy());
        }
    }

    /** The path into the same list item after it has shifted, or an empty one. */
    private List<Object> moved(JsonNode outline) {
        JsonNode list = descend(outline, path, guardDepth - 1);
        // A stand-in item looks like any other of that value, so only an item's inner parts follow it.
        for (int index = 0; list.isArray() && guardDepth < path.size() && index < list.size(); index++) {
            if (list.get(index).equals(guard)) {
                List<Object> shifted = new ArrayList<>(path);
                shifted.set(guardDepth - 1, index);
                return shifted;
            }
        }
        return List.of();
    }

    private static JsonNode descend(JsonNode tree, List<Object> path, int depth) {
        JsonNode node = tree;
        for (Object step : path.subList(0, depth)) {
            node = step instanceof Integer index ? node.path(index) : node.path((String) step);
        }
        return node;
    }
}
