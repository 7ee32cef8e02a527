package dev.diorama.internal.preserved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.spi.form.ChoiceForm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A value inside a known trait that its columns could not take.
 *
 * @param path field names, list indexes, {@link Key}s and {@link Case}s from the trait down. An index counts only the
 *     items that the world has, in the order that they are written
 * @param guardDepth how much of the path leads to the value that must be unchanged for the patch to stand: the list
 *     item that holds it, or the stand-in for a wrong value. 0 for any other patch, which always stands.
 * @param guard the value around that one as it was loaded, with references reduced to whether they are set
 * @param mayRefer whether it may name entities, in its path or its value, as its own file spelled them
 */
public record Patch(
        List<Object> path,
        JsonNode raw,
        Kind kind,
        int guardDepth,
        @Nullable JsonNode guard,
        boolean mayRefer) {
    /** Why the columns could not take a value. */
    public enum Kind {
        /** It has no field. */
        UNKNOWN,
        /** It does not fit its field, and a default stands in. */
        WRONG,
        /** It is an item or an entry that its collection goes without. No edit of the others drops it. */
        LEFT_OUT
    }

    /** A step into a map's entry. */
    public record Key(String text) {}

    /** A step that stays where it is, and holds while the value there is this case of its sealed interface. */
    public record Case(String name) {}

    public static Patch unguarded(List<Object> path, JsonNode raw, Kind kind) {
        int holders = kind == Kind.LEFT_OUT ? path.size() - 1 : path.size();
        int depth = 0;
        while (depth < holders && !(path.get(depth) instanceof Integer)) {
            depth++;
        }
        return new Patch(path, raw, kind, depth < holders ? depth + 1 : kind == Kind.WRONG ? depth : 0, null, false);
    }

    public Patch referring() {
        return new Patch(path, raw, kind, guardDepth, guard, true);
    }

    /** This patch for a copy of its entity, given the copy of each guid. Itself if it names none that was copied. */
    Patch renamed(UnaryOperator<String> guids) {
        if (!mayRefer) {
            return this;
        }
        List<Object> steps = path.stream()
                .map(step -> step instanceof Key key ? new Key(guids.apply(key.text())) : step)
                .collect(Collectors.toList());
        Patch renamed = new Patch(steps, renamed(raw, guids), kind, guardDepth, guard, true);
        return renamed.equals(this) ? this : renamed;
    }

    private static JsonNode renamed(JsonNode value, UnaryOperator<String> guids) {
        if (value instanceof ObjectNode object) {
            ObjectNode copy = object.objectNode();
            object.forEachEntry((key, part) -> copy.set(guids.apply(key), renamed(part, guids)));
            return copy;
        }
        if (value instanceof ArrayNode array) {
            return array.arrayNode()
                    .addAll(array.valueStream()
                            .map(part -> renamed(part, guids))
                            .collect(Collectors.toList()));
        }
        return value.isTextual() ? TextNode.valueOf(guids.apply(value.textValue())) : value;
    }

    public boolean replacesValue() {
        return kind == Kind.WRONG;
    }

    /** This patch with another index or key at one step. */
    public Patch atIndex(int step, Object index) {
        List<Object> shifted = new ArrayList<>(path);
        shifted.set(step, index);
        return new Patch(shifted, raw, kind, guardDepth, guard, mayRefer);
    }

    public Patch guardedBy(JsonNode outline) {
        return new Patch(
                path, raw, kind, guardDepth, guardDepth == 0 ? null : descend(outline, path, guardDepth - 1), mayRefer);
    }

    /** Whether setting a field replaces this value: the field is its stand-in, or lies inside or around that. */
    boolean isOverwrittenBy(String field, boolean inItems) {
        if (!replacesValue()
                || (!inItems && path.stream().anyMatch(step -> step instanceof Integer || step instanceof Key))) {
            return false;
        }
        String own = path.stream().map(step -> step + ".").collect(Collectors.joining());
        return own.startsWith(field + ".") || field.startsWith(own);
    }

    /** Puts values back into a trait's tree, unless the game has since changed what stood in their places. */
    public static void applyAll(List<Patch> patches, JsonNode tree, JsonNode outline) {
        List<Patch> leftOut = new ArrayList<>();
        for (Patch patch : patches) {
            if (patch.kind == Kind.LEFT_OUT) {
                leftOut.add(patch);
            } else {
                patch.apply(tree, outline);
            }
        }
        // Inner ones first and later ones first, so that no index has shifted when its turn comes.
        leftOut.sort(Comparator.comparingInt(patch -> patch.path.size()));
        for (int at = leftOut.size() - 1; at >= 0; at--) {
            leftOut.get(at).apply(tree, outline);
        }
    }

    private void apply(JsonNode tree, JsonNode outline) {
        List<Object> target = guard == null || guarded(guard).equals(descend(outline, path, guardDepth))
                ? path
                : moved(guard, outline);
        if (target.isEmpty()) {
            return;
        }
        JsonNode holder = descend(tree, target, target.size() - 1);
        Object last = target.get(target.size() - 1);
        if (holder instanceof ObjectNode object && !(last instanceof Integer)) {
            String key = last instanceof Key entry ? entry.text() : (String) last;
            if (kind != Kind.LEFT_OUT || !object.has(key)) {
                object.set(key, raw.deepCopy());
            }
        } else if (holder instanceof ArrayNode array && last instanceof Integer index) {
            if (kind == Kind.LEFT_OUT) {
                array.insert(
                        Math.min(
                                index,
                                descend(outline, target, target.size() - 1).size()),
                        raw.<JsonNode>deepCopy());
            } else if (index < array.size()) {
                array.set(index, raw.<JsonNode>deepCopy());
            }
        }
    }

    private JsonNode guarded(JsonNode around) {
        return descend(around, path.subList(guardDepth - 1, guardDepth), 1);
    }

    /** The path into the same list item after it has shifted, or an empty one. */
    private List<Object> moved(JsonNode asLoaded, JsonNode outline) {
        JsonNode list = descend(outline, path, guardDepth - 1);
        // A stand-in item looks like any other of that value, so only an item's inner parts follow it.
        if (!list.isArray() || guardDepth == path.size()) {
            return List.of();
        }
        int index = list.valueStream().collect(Collectors.toList()).indexOf(guarded(asLoaded));
        if (index < 0 && kind == Kind.LEFT_OUT) {
            index = edited(asLoaded, list);
        }
        return index < 0 ? List.of() : atIndex(guardDepth - 1, index).path;
    }

    /**
     * An item that has been edited, as when a bag gains another thing, still owns what it went without. It is the changed item
     * that shares most plain fields with it or, where none does, the one in its place. -1 if it was removed.
     */
    private int edited(JsonNode asLoaded, JsonNode list) {
        Set<JsonNode> unchanged = asLoaded.valueStream().collect(Collectors.toSet());
        int best = -1;
        long bestScore = 0;
        for (int index = 0; index < list.size(); index++) {
            JsonNode item = list.get(index);
            long shared = guarded(asLoaded)
                    .propertyStream()
                    .filter(field ->
                            field.getValue().isValueNode() && field.getValue().equals(item.get(field.getKey())))
                    .count();
            long score =
                    2 * shared + (path.get(guardDepth - 1).equals(index) && list.size() >= asLoaded.size() ? 1 : 0);
            if (score > bestScore && !unchanged.contains(item)) {
                best = index;
                bestScore = score;
            }
        }
        return best;
    }

    private static JsonNode descend(JsonNode tree, List<Object> path, int depth) {
        JsonNode node = tree;
        for (Object step : path.subList(0, depth)) {
            if (step instanceof Case chosen) {
                node = node.path(ChoiceForm.TYPE).asText().equals(chosen.name()) ? node : MissingNode.getInstance();
            } else {
                node = step instanceof Integer index
                        ? node.path(index)
                        : node.path(step instanceof Key entry ? entry.text() : (String) step);
            }
        }
        return node;
    }
}
