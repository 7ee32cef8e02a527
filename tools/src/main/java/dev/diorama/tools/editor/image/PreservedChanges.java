package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.PreservedData;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The difference between two states of an entity's notes, carried over to a third. */
final class PreservedChanges {
    private PreservedChanges() {}

    static boolean same(PreservedData a, PreservedData b) {
        return a == b
                || (a.traits.keySet().equals(b.traits.keySet())
                        && a.traits.keySet().stream().allMatch(name -> sameText(a.traits.get(name), b.traits.get(name)))
                        && a.patches.equals(b.patches)
                        && a.marks.equals(b.marks)
                        && Objects.equals(a.keys, b.keys)
                        && Objects.equals(a.leftover, b.leftover)
                        && Objects.equals(a.parent, b.parent)
                        && Objects.equals(a.label, b.label)
                        && Objects.equals(a.anchor, b.anchor)
                        && Objects.equals(a.bare, b.bare)
                        && Objects.equals(a.authored, b.authored)
                        && a.versions.equals(b.versions)
                        && a.prefabVersions.equals(b.prefabVersions));
    }

    /** {@code live}, with each part that differs between {@code from} and {@code to} as {@code to} has it. */
    static PreservedData carry(PreservedData live, PreservedData from, PreservedData to) {
        if (same(live, from)) {
            return to;
        }
        return live.with(result -> {
            for (String name : union(from.traits, to.traits)) {
                put(result.traits, name, carryTrait(live.traits.get(name), from.traits.get(name), to.traits.get(name)));
            }
            result.patches = new HashMap<>(live.patches);
            for (String name : union(from.patches, to.patches)) {
                put(result.patches, name, pick(live.patches.get(name), from.patches.get(name), to.patches.get(name)));
            }
            result.marks = new LinkedHashSet<>(live.marks);
            result.marks.removeIf(mark -> from.marks.contains(mark) && !to.marks.contains(mark));
            to.marks.stream().filter(mark -> !from.marks.contains(mark)).forEach(result.marks::add);
            result.keys = pick(live.keys, from.keys, to.keys);
            result.leftover = pick(live.leftover, from.leftover, to.leftover);
            result.parent = pick(live.parent, from.parent, to.parent);
            result.label = pick(live.label, from.label, to.label);
            result.anchor = pick(live.anchor, from.anchor, to.anchor);
            result.bare = pick(live.bare, from.bare, to.bare);
            result.authored = pick(live.authored, from.authored, to.authored);
            result.versions = from.versions.equals(to.versions) ? live.versions : to.versions;
        });
    }

    /** An unknown trait changes field by field, as a known one does. */
    private static @Nullable JsonNode carryTrait(
            @Nullable JsonNode live, @Nullable JsonNode from, @Nullable JsonNode to) {
        if (sameText(from, to)) {
            return live;
        }
        if (sameText(live, from)
                || !(live instanceof ObjectNode now
                        && from instanceof ObjectNode old
                        && to instanceof ObjectNode wanted)) {
            return to;
        }
        ObjectNode result = now.deepCopy();
        result.properties().removeIf(field -> old.has(field.getKey()) && !wanted.has(field.getKey()));
        wanted.properties().stream()
                .filter(field -> !sameText(old.get(field.getKey()), field.getValue()))
                .forEach(field -> result.set(field.getKey(), field.getValue().deepCopy()));
        return result;
    }

    /** By text, since trees compare neither the order of keys nor the digits of numbers. */
    private static boolean sameText(@Nullable JsonNode a, @Nullable JsonNode b) {
        if (a == null || b == null) {
            return a == null && b == null;
        }
        return JsonTrees.text(a).equals(JsonTrees.text(b));
    }

    private static <T> @Nullable T pick(@Nullable T live, @Nullable T from, @Nullable T to) {
        return Objects.equals(from, to) ? live : to;
    }

    private static <T> void put(Map<String, T> map, String key, @Nullable T value) {
        if (value == null) {
            map.remove(key);
        } else {
            map.put(key, value);
        }
    }

    private static Set<String> union(Map<String, ?> a, Map<String, ?> b) {
        Set<String> keys = new LinkedHashSet<>(a.keySet());
        keys.addAll(b.keySet());
        return keys;
    }
}
