package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.Deltas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;

/** Takes subtrees out of a scene's tree, as destroying them in a world and saving would. */
final class Removal {
    private final EntityIndex index;

    /** The entries and added nodes that are gone. They leave their lists together, at the end. */
    private final Set<JsonNode> nodes = Collections.newSetFromMap(new IdentityHashMap<>());

    Removal(EntityIndex index) {
        this.index = index;
    }

    /** Removes an entity with its descendants, and gives them all; or refuses, and changes nothing. */
    Set<FileEntity> remove(FileEntity root) {
        Set<FileEntity> going = subtreeOf(root);
        Set<FileEntity> losingMembers = new LinkedHashSet<>();
        for (FileEntity entity : going) {
            if (entity.member == 0) {
                requireAllMembersGo(entity, going);
            } else if (!going.contains(entity.root()) && losingMembers.add(entity.root())) {
                requireSoundDeltas(entity.node);
            }
        }
        for (FileEntity entity : going) {
            entity.isRemoved = true;
            if (entity.member == 0) {
                nodes.add(entity.node);
            }
        }
        losingMembers.forEach(instance -> listRemovedMembers(instance, going));
        return going;
    }

    private Set<FileEntity> subtreeOf(FileEntity root) {
        Set<FileEntity> going = new LinkedHashSet<>();
        Deque<FileEntity> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            FileEntity entity = open.remove();
            if (going.add(entity)) {
                // Where a copy has the same guid and stays, other entries are that one's children.
                boolean isLast = going.containsAll(index.withGuid(entity.guid));
                index.childrenOf(entity.guid).stream()
                        .filter(child -> isLast || child.sharesEntryWith(entity))
                        .forEach(open::add);
            }
        }
        return going;
    }

    private static void requireAllMembersGo(FileEntity root, Set<FileEntity> going) {
        for (FileEntity member : root.members.values()) {
            if (!member.isRemoved && !going.contains(member)) {
                throw new OpRefused(
                        "invalid-op",
                        "The member \"" + member.guid + "\" was moved out of the instance \"" + root.guid
                                + "\" and would be lost with it. Remove that member first.");
            }
        }
    }

    /** The objects of a node that hold {@code removed}, {@code removedTraits} and {@code added}, by path. */
    private static Map<String, JsonNode> structures(JsonNode node) {
        Map<String, JsonNode> structures = new LinkedHashMap<>(Map.of("", node));
        node.path("nestedStructure")
                .properties()
                .forEach(each -> structures.putIfAbsent(each.getKey(), each.getValue()));
        return structures;
    }

    /** Refuses to write over a malformed value. */
    private static void requireSoundDeltas(ObjectNode node) {
        boolean isSound =
                !node.has("nestedStructure") || node.get("nestedStructure").isObject();
        for (JsonNode structure : structures(node).values()) {
            isSound &= structure.isObject()
                    && (!structure.has("removed") || structure.get("removed").isArray());
        }
        if (!isSound) {
            throw new OpRefused(
                    "wrong-type", "The instance's \"removed\" or \"nestedStructure\" is malformed. Mend the scene.");
        }
    }

    /** Lists the topmost in {@code removed}, and forgets the deltas that would be stale without them. */
    private static void listRemovedMembers(FileEntity instance, Set<FileEntity> going) {
        CompiledPrefab prefab = Objects.requireNonNull(instance.prefab);
        ObjectNode node = instance.node;
        IntPredicate isAbsent = member ->
                member >= 0 && (!instance.members.containsKey(member) || instance.members.get(member).isRemoved);
        IntPredicate goesWithParent =
                member -> member >= 0 && isAbsent.test(prefab.batch().parent(member));
        for (FileEntity lost : instance.members.values()) {
            if (going.contains(lost) && !goesWithParent.test(lost.member)) {
                CompiledPrefab.Address place = prefab.members().get(lost.member).place();
                String path = place.path();
                ObjectNode structure =
                        path.isEmpty() ? node : KeyOrder.member(KeyOrder.member(node, "nestedStructure"), path);
                KeyOrder.addId(structure, "removed", place.id());
                KeyOrder.sort(structure, path.isEmpty() ? List.of() : List.of("added", "removed", "removedTraits"));
            }
        }
        ToIntBiFunction<String, String> memberAt =
                (path, id) -> prefab.indexes().getOrDefault(new CompiledPrefab.Address(path, id).key(), -1);
        BiPredicate<String, String> isLost =
                (path, id) -> going.contains(instance.members.get(memberAt.applyAsInt(path, id)));
        structures(node).forEach((path, structure) -> {
            drop(structure, "removed", id -> goesWithParent.test(memberAt.applyAsInt(path, id)));
            drop(structure, "removedTraits", id -> isLost.test(path, id));
        });
        drop(node, "moved", key -> isAbsent.test(memberAt.applyAsInt("", key)));
        drop(node, "overrides", id -> isLost.test("", id));
        drop(node, "nestedOverrides", path -> {
            JsonNode overrides = node.path("nestedOverrides").path(path);
            return dropNames(overrides, id -> isLost.test(path, id)) && overrides.isEmpty();
        });
        dropEmptyStructures(node);
    }

    /** Takes the entries and added nodes of all that was removed out of the tree. */
    void finish(ObjectNode scene) {
        if (!nodes.isEmpty()) {
            dropIf(scene.path("entities"), nodes::contains);
            scene.path("entities").forEach(entry -> Entries.forEachNode(entry, this::dropAddedNodes));
        }
    }

    private void dropAddedNodes(ObjectNode node) {
        dropIf(node.path("children"), nodes::contains);
        for (JsonNode structure : structures(node).values()) {
            if (dropIf(structure.path("added"), nodes::contains)
                    && structure.path("added").isEmpty()) {
                ((ObjectNode) structure).remove("added");
                dropEmptyStructures(node);
            }
        }
    }

    private static void dropEmptyStructures(ObjectNode node) {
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
        boolean dropped = dropIf(container, id -> goes.test(Deltas.idOf(id)));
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
