package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.project.Member.Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Takes a subtree out of a scene's tree, as destroying it in a world and saving would. */
final class Removal {
    /** The guids of all that goes. */
    final Set<String> guids = new HashSet<>();
    /** The entries and added nodes that go. */
    final Set<JsonNode> nodes = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Prefabs prefabs;
    private final Map<String, List<Part>> children = new HashMap<>();
    private final Map<String, List<Entity>> entriesByGuid;
    /** The instances that may be touched. The others are never expanded. */
    private final IdentityHashMap<JsonNode, List<Part>> expanded = new IdentityHashMap<>();

    Removal(Prefabs prefabs, List<Entity> entries, Map<String, List<Entity>> entriesByGuid) {
        this.prefabs = prefabs;
        this.entriesByGuid = entriesByGuid;
        for (Entity entry : entries) {
            index(Part.of(entry));
            if (Entries.movesMembers(entry.node())) {
                expand(entry);
            }
        }
    }

    private void index(Part part) {
        children.computeIfAbsent(part.parent(), key -> new ArrayList<>()).add(part);
    }

    private void expand(Entity entry) {
        if (!expanded.containsKey(entry.node())) {
            List<Part> parts = Part.inside(entry, prefabs);
            expanded.put(entry.node(), parts);
            parts.forEach(this::index);
        }
    }

    /** Removes {@code root}, which {@code entry} makes, with its descendants; or refuses, and changes nothing. */
    void run(ObjectNode scene, Entity entry, Part root) {
        expand(entry);
        collect(root);
        IdentityHashMap<ObjectNode, Set<Member>> lostMembers = new IdentityHashMap<>();
        for (List<Part> parts : expanded.values()) {
            for (Part part : parts) {
                Member member = part.member();
                boolean holderGoes = nodes.contains(part.holder().node());
                if (member != null
                        && holderGoes
                        && !guids.contains(part.guid())
                        && guids.contains(part.holder().guid())) {
                    throw new OpRefused(
                            "invalid-op",
                            "The member \"" + part.guid() + "\" was moved out of the instance \""
                                    + part.holder().guid() + "\" and would be lost with it. Remove that member first.");
                }
                if (member != null && !holderGoes && guids.contains(part.guid())) {
                    lostMembers
                            .computeIfAbsent(part.holder().node(), key -> new HashSet<>())
                            .add(member);
                }
            }
        }
        lostMembers.keySet().forEach(Removal::requireSoundDeltas);
        lostMembers.forEach(this::removeMembers);
        dropIf(scene.path("entities"), nodes::contains);
        expanded.keySet().forEach(node -> Entries.forEachNode(node, this::dropAddedNodes));
    }

    private void collect(Part root) {
        Deque<Part> going = new ArrayDeque<>(List.of(root));
        while (!going.isEmpty()) {
            Part part = going.remove();
            if (part.member() == null) {
                nodes.add(part.holder().node());
            }
            // Where a copy has the same guid and stays, the children are that one's.
            List<Entity> entries = entriesByGuid.getOrDefault(part.guid(), List.of());
            if (entries.stream().allMatch(twin -> nodes.contains(twin.node())) && guids.add(part.guid())) {
                entries.forEach(this::expand);
                going.addAll(children.getOrDefault(part.guid(), List.of()));
            }
        }
    }

    /** Refuses to write over a malformed value. */
    private static void requireSoundDeltas(ObjectNode node) {
        boolean isSound =
                !node.has("nestedStructure") || node.get("nestedStructure").isObject();
        for (JsonNode structure : PrefabShape.structures(node).values()) {
            isSound &= structure.isObject()
                    && (!structure.has("removed") || structure.get("removed").isArray());
        }
        if (!isSound) {
            throw new OpRefused(
                    "wrong-type", "The instance's \"removed\" or \"nestedStructure\" is malformed. Mend the scene.");
        }
    }

    /** Lists the topmost in {@code removed}, and forgets the deltas that would be stale without them. */
    private void removeMembers(ObjectNode node, Set<Member> lost) {
        PrefabShape shape = prefabs.shape(Entries.prefab(node));
        if (shape == null) {
            return;
        }
        Set<Member> absent = shape.removedBy(node);
        absent.addAll(lost);
        for (Member member : shape.members) {
            if (lost.contains(member) && !absent.contains(member.parent)) {
                String path = member.place.path();
                ObjectNode structure =
                        path.isEmpty() ? node : KeyOrder.member(KeyOrder.member(node, "nestedStructure"), path);
                KeyOrder.addId(structure, "removed", member.place.id());
                KeyOrder.sort(structure, path.isEmpty() ? List.of() : List.of("added", "removed", "removedTraits"));
            }
        }
        PrefabShape.structures(node).forEach((path, structure) -> {
            drop(structure, "removed", id -> {
                Member listed = shape.member(new Address(path, id).key());
                return listed != null && absent.contains(listed.parent);
            });
            drop(structure, "removedTraits", id -> lost.contains(shape.member(new Address(path, id).key())));
        });
        drop(node, "moved", key -> lost.contains(shape.member(key)));
        drop(node, "overrides", id -> lost.contains(shape.member(id)));
        drop(node, "nestedOverrides", path -> {
            JsonNode overrides = node.path("nestedOverrides").path(path);
            return dropNames(overrides, id -> lost.contains(shape.member(path + "." + id))) && overrides.isEmpty();
        });
    }

    private void dropAddedNodes(ObjectNode node) {
        dropIf(node.path("children"), nodes::contains);
        for (JsonNode structure : PrefabShape.structures(node).values()) {
            if (dropIf(structure.path("added"), nodes::contains)
                    && structure.path("added").isEmpty()) {
                ((ObjectNode) structure).remove("added");
            }
        }
        drop(
                node,
                "nestedStructure",
                path -> node.path("nestedStructure").path(path).equals(JsonTrees.object()));
    }

    /** Drops keys or ids from what is under {@code key}, and that too if they were all that it held. */
    private static void drop(JsonNode owner, String key, Predicate<String> goes) {
        if (dropNames(owner.path(key), goes) && owner.path(key).isEmpty()) {
            ((ObjectNode) owner).remove(key);
        }
    }

    private static boolean dropNames(JsonNode container, Predicate<String> goes) {
        boolean dropped = dropIf(container, id -> goes.test(PrefabShape.idOf(id)));
        for (Iterator<String> names = container.fieldNames(); names.hasNext(); ) {
            if (goes.test(names.next())) {
                names.remove();
                dropped = true;
            }
        }
        return dropped;
    }

    private static boolean dropIf(JsonNode list, Predicate<JsonNode> goes) {
        List<JsonNode> staying = new ArrayList<>();
        Entries.items(list).forEach(staying::add);
        boolean dropped = staying.removeIf(goes);
        if (dropped) {
            ((ArrayNode) list).removeAll().addAll(staying);
        }
        return dropped;
    }
}
