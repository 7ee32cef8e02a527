package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Entries;
import dev.diorama.format.GuidPaths;
import dev.diorama.format.JsonTrees;
import dev.diorama.tools.project.Member.Address;
import dev.diorama.tools.schema.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members that a prefab expands to: their keys, hierarchy and trait names, as the loader would make them. */
final class PrefabShape {

    /** Parents first, from the root. Empty if no row is the root. */
    final List<Member> members = new ArrayList<>();

    private final Schema schema;
    private final GuidPaths guidPaths;
    private final Function<String, @Nullable PrefabShape> nestedShapes;
    private final Map<String, Member> byKey = new HashMap<>();
    /** The keys of nested instances whose prefab cannot be read, so that nothing is known of their members. */
    private final Set<String> opaque = new HashSet<>();

    private final List<Member> made = new ArrayList<>();
    private final Map<Member, String> wantedParents = new LinkedHashMap<>();
    private final Map<String, Member> byNodeGuid = new HashMap<>();

    PrefabShape(JsonNode prefab, Schema schema, Function<String, @Nullable PrefabShape> nestedShapes) {
        this.schema = schema;
        this.guidPaths = new GuidPaths(prefab);
        this.nestedShapes = nestedShapes;
        Map<Integer, JsonNode> rows = new TreeMap<>();
        for (JsonNode row : prefab.path("entities")) {
            if (JsonTrees.isInt(row.path("localId"))) {
                rows.putIfAbsent(row.get("localId").intValue(), row);
            }
        }
        List<Map.Entry<Integer, JsonNode>> rootFirst = new ArrayList<>(rows.entrySet());
        rootFirst.sort(Comparator.comparing(row -> !row.getKey().toString().equals(rootIdOf(prefab))));
        for (Map.Entry<Integer, JsonNode> row : rootFirst) {
            wantedParents.put(
                    expand(row.getValue(), new Address("", row.getKey().toString())),
                    idOf(Entries.attribute(row.getValue(), "parentId")));
        }
        Member root = byKey.get(rootIdOf(prefab));
        if (root != null) {
            wantedParents.forEach((member, key) -> member.parent = byKey.getOrDefault(key, byNodeGuid.get(key)));
            root.parent = null;
            order(root);
        }
    }

    static String rootIdOf(JsonNode prefab) {
        return prefab.has("rootLocalId") ? idOf(prefab.get("rootLocalId")) : "1";
    }

    /** A localId as the text that keys use. */
    static String idOf(JsonNode id) {
        return JsonTrees.isLong(id) ? Long.toString(id.longValue()) : id.asText();
    }

    /** The objects of a node that hold {@code removed}, {@code removedTraits} and {@code added}, by path. */
    static Map<String, JsonNode> structures(JsonNode node) {
        Map<String, JsonNode> structures = new LinkedHashMap<>(Map.of("", node));
        node.path("nestedStructure")
                .properties()
                .forEach(each -> structures.putIfAbsent(each.getKey(), each.getValue()));
        return structures;
    }

    /** Whether a member key such as {@code 4.2} is known to name nothing. */
    boolean lacks(String key) {
        return !byKey.containsKey(key) && opaque.stream().noneMatch(instance -> key.startsWith(instance + "."));
    }

    /** The member that a key names. The root of a nested instance has a key in each prefab that it belongs to. */
    @Nullable
    Member member(String key) {
        return byKey.get(key);
    }

    /** The key of each member's parent, by the member's own. Those in a cycle are here too. */
    Map<String, String> parentKeys() {
        Map<String, String> parents = new LinkedHashMap<>();
        for (Member member : made) {
            if (member.parent != null) {
                parents.put(member.place.key(), member.parent.place.key());
            }
        }
        return parents;
    }

    /** The members that an instance loses through its {@code removed}. One that it moved away is not among them. */
    Set<Member> removedBy(JsonNode node) {
        Set<Member> removed = new HashSet<>();
        structures(node)
                .forEach((path, structure) -> Entries.items(structure.path("removed"))
                        .forEach(id -> removed.add(byKey.get(new Address(path, idOf(id)).key()))));
        Set<Member> moved = new HashSet<>();
        node.path("moved").fieldNames().forEachRemaining(key -> moved.add(byKey.get(key)));
        removed.remove(null);
        for (int at = 0; at < members.size() && !removed.isEmpty(); at++) {
            Member member = members.get(at);
            if (at == 0) {
                removed.remove(member);
            } else if (removed.contains(member.parent) && !moved.contains(member)) {
                removed.add(member);
            }
        }
        return removed;
    }

    private Member expand(JsonNode node, Address place) {
        String prefab = JsonTrees.string(node.path("prefab"));
        PrefabShape nested = prefab.isEmpty() ? null : nestedShapes.apply(prefab);
        if (nested == null || nested.members.isEmpty()) {
            Member member = enter(new Member(place, place, Set.of()));
            node.path("traits").fieldNames().forEachRemaining(name -> member.traits.add(schema.currentName(name)));
            if (!prefab.isEmpty()) {
                opaque.add(place.key());
            }
            return member;
        }
        Member root = copy(nested, node, place);
        String instance = place.key();
        override(node.path("overrides"), instance);
        node.path("nestedOverrides")
                .properties()
                .forEach(each -> override(each.getValue(), instance + "." + each.getKey()));
        node.path("moved").properties().forEach(move -> {
            Member member = byKey.get(instance + "." + move.getKey());
            if (member != null && !member.equals(root)) {
                wantedParents.put(member, idOf(move.getValue()));
            }
        });
        int position = 0;
        for (Map.Entry<String, JsonNode> structure : structures(node).entrySet()) {
            String path = new Address(structure.getKey(), "").under(instance).path();
            removeTraits(structure.getValue().path("removedTraits"), path);
            for (JsonNode added : Entries.items(structure.getValue().path("added"))) {
                String anchor = new Address(structure.getKey(), idOf(added.path("parentLocalId"))).key();
                Member parent = nested.byKey.containsKey(anchor) ? byKey.get(instance + "." + anchor) : root;
                position = parent == null ? position : add(added, path, parent, position);
            }
        }
        return root;
    }

    /** Copies the members that a node keeps of a nested prefab, and gives their root. */
    private Member copy(PrefabShape nested, JsonNode node, Address place) {
        String instance = place.key();
        Set<Member> removed = nested.removedBy(node);
        Map<Member, Member> copies = new HashMap<>();
        int first = made.size();
        guidPaths.nest(instance, nested.guidPaths);
        // In the order that the loader stamps them, which settles who keeps a seed that two members would share.
        for (Member inner : nested.made) {
            if (!removed.contains(inner)) {
                Address at = inner.parent == null ? place : inner.place.under(instance);
                copies.put(inner, enter(new Member(at, inner.address.under(instance), inner.traits)));
            }
        }
        copies.forEach((inner, copy) -> copy.parent = copies.get(inner.parent));
        nested.byKey.forEach((key, inner) -> {
            if (copies.containsKey(inner)) {
                byKey.put(instance + "." + key, copies.get(inner));
            }
        });
        nested.opaque.forEach(key -> opaque.add(instance + "." + key));
        return made.get(first);
    }

    private Member enter(Member member) {
        made.add(member);
        byKey.put(member.place.key(), member);
        return member;
    }

    private void override(JsonNode overrides, String path) {
        for (Map.Entry<String, JsonNode> each : overrides.properties()) {
            Member member = byKey.get(path + "." + each.getKey());
            if (member != null) {
                each.getValue().fieldNames().forEachRemaining(name -> member.traits.add(schema.currentName(name)));
            }
        }
    }

    private void removeTraits(JsonNode removedTraits, String path) {
        for (Map.Entry<String, JsonNode> each : removedTraits.properties()) {
            Member member = byKey.get(path + "." + each.getKey());
            if (member != null) {
                each.getValue().forEach(name -> member.traits.remove(schema.currentName(name.asText())));
            }
        }
    }

    /** Gives the position of the next node. */
    private int add(JsonNode node, String path, Member parent, int position) {
        String guid = Entries.nodeGuid(node);
        Member member = expand(node, new Address(path, "+" + (guid.isEmpty() ? Integer.toString(position) : guid)));
        member.parent = parent;
        if (!guid.isEmpty()) {
            byNodeGuid.put(guid, member);
        }
        int next = position + 1;
        for (JsonNode child : Entries.items(node.path("children"))) {
            next = add(child, path, member, next);
        }
        return next;
    }

    private void order(Member root) {
        Map<Member, List<Member>> children = new HashMap<>();
        for (Member member : made) {
            if (member.parent == null && !member.equals(root)) {
                member.parent = root;
            }
            children.computeIfAbsent(member.parent, parent -> new ArrayList<>()).add(member);
        }
        Map<Member, Integer> indexes = new HashMap<>();
        made.forEach(member -> indexes.put(member, indexes.size()));
        Deque<Member> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Member member = pending.pop();
            members.add(member);
            List<Member> below = new ArrayList<>(children.getOrDefault(member, List.of()));
            // A nested instance's own members come before the rows that are put among them.
            below.sort(Comparator.comparing(wantedParents::containsKey));
            for (int at = below.size() - 1; at >= 0; at--) {
                pending.push(below.get(at));
            }
            String parent = member.parent == null ? "" : member.parent.place.key();
            guidPaths.add(member.place.key(), member.place.id(), parent, indexes.getOrDefault(member, 0));
        }
        guidPaths.resolve();
        members.forEach(member -> member.steps = guidPaths.of(member.place.key()));
    }
}
