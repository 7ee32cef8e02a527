package dev.diorama.tools.editor.commands;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.storage.Storage;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * Commands that give entities another parent, place or scene. Each keeps their world poses. Where a transform cannot, it
 * is refused as {@code pose-changes}, unless it is to be done {@code anyway}.
 */
public final class HierarchyCommands {
    private static final float TOLERANCE = 1e-4f;

    private HierarchyCommands() {}

    /** Puts entities under another of their scene, or at the top for the empty guid. */
    public static Command reparent(List<String> guids, String parentGuid, boolean anyway) {
        return new Command("Reparent", tx -> putUnder(tx, tx.topmost(guids), tx.parent(parentGuid), anyway));
    }

    private static void putUnder(Transaction tx, long[] children, long parent, boolean anyway) {
        requireOneScene(tx, children, parent);
        tx.touch(children);
        keepingPoses(tx, children, anyway, child -> {
            if (parent == World.NONE || parent != tx.graph.parent(child)) {
                tx.graph.setParent(child, parent);
            }
        });
    }

    private static void requireOneScene(Transaction tx, long[] entities, long other) {
        if (other != World.NONE
                && Arrays.stream(entities).anyMatch(entity -> tx.scenes.sceneOf(entity) != tx.scenes.sceneOf(other))) {
            throw Refusals.of(
                    "cross-scene-parent",
                    "A parent and its children must be in the same scene. Move to "
                            + tx.scenes.sceneOf(other).name() + " first.");
        }
    }

    /** Puts entities just before or after another of their scene, under its parent. */
    public static Command placeBeside(List<String> guids, String siblingGuid, boolean after, boolean anyway) {
        return new Command("Reorder", tx -> {
            long sibling = tx.entity(siblingGuid);
            long[] moving = Arrays.stream(tx.topmost(guids))
                    .filter(entity -> entity != sibling)
                    .toArray();
            long parent = tx.graph.parent(sibling);
            requireOneScene(tx, moving, sibling);
            putUnder(tx, moving, parent, anyway);

            Set<Long> isMoving = Arrays.stream(moving).boxed().collect(Collectors.toSet());
            List<Long> present = Arrays.stream(tx.graph.children(parent))
                    .filter(each -> tx.scenes.sceneOf(each) == tx.scenes.sceneOf(sibling) && !tx.isClock(each))
                    .boxed()
                    .toList();
            List<Long> wanted = new ArrayList<>(present);
            wanted.removeAll(isMoving);
            wanted.addAll(
                    wanted.indexOf(sibling) + (after ? 1 : 0),
                    present.stream().filter(isMoving::contains).toList());
            reorder(tx, present, wanted);
        });
    }

    /** Entities trade their places in the file. A prefab fixes its members' places, so among those it takes {@code sortOrder}. */
    private static void reorder(Transaction tx, List<Long> present, List<Long> wanted) {
        Storage storage = Facades.inside(tx.world);
        int[] changed = IntStream.range(0, present.size())
                .filter(at -> !present.get(at).equals(wanted.get(at)))
                .toArray();
        if (Arrays.stream(changed).anyMatch(at -> storage.isMember(present.get(at)))) {
            tx.touch(wanted.stream().mapToLong(Long::longValue).toArray());
            IntStream.range(0, wanted.size()).forEach(at -> setSortOrder(tx, wanted.get(at), at));
            return;
        }
        tx.touch(Arrays.stream(changed).mapToLong(present::get).toArray());
        long[] orders = Arrays.stream(changed)
                .mapToLong(at -> storage.order(present.get(at)))
                .toArray();
        int[] sortOrders = Arrays.stream(changed)
                .map(at -> sortOrderOf(tx, present.get(at)))
                .toArray();
        for (int at = 0; at < changed.length; at++) {
            storage.setOrder(wanted.get(changed[at]), orders[at]);
            setSortOrder(tx, wanted.get(changed[at]), sortOrders[at]);
        }
    }

    private static int sortOrderOf(Transaction tx, long entity) {
        EntityAttributes attributes = tx.world.find(entity, EntityAttributes.class);
        return attributes == null ? 0 : attributes.sortOrder();
    }

    private static void setSortOrder(Transaction tx, long entity, int sortOrder) {
        if (sortOrderOf(tx, entity) != sortOrder) {
            tx.edits.merge(
                    entity, Entries.ATTRIBUTES, JsonTrees.object().set("sortOrder", JsonTrees.number(sortOrder)));
        }
    }

    /**
     * Promotes subtrees to a base, demotes them to the level, or hands them to any other loaded scene. They become roots
     * there and keep their guids. A {@link MoveScan} tells beforehand which other scenes that affects.
     */
    public static Command moveToScene(List<String> guids, String scenePath, boolean anyway) {
        return new Command("Move to another scene", tx -> {
            long[] roots = tx.topmost(guids);
            Scene target = tx.scene(scenePath);
            tx.requireEditable(target);
            for (long root : roots) {
                long[] subtree = tx.graph.subtree(root);
                if (PrefabCommands.holdsStrayMember(tx, subtree) || tx.edits.reachOf(root).length > subtree.length) {
                    throw Refusals.edit(
                            "That would split a prefab instance between two scenes. Move it with all its members.");
                }
                tx.touch(subtree);
            }
            keepingPoses(tx, roots, anyway, root -> tx.scenes.moveToScene(root, target));
        });
    }

    private static void keepingPoses(Transaction tx, long[] roots, boolean anyway, LongConsumer move) {
        Map<Long, Matrix4f> poses = new LinkedHashMap<>();
        Arrays.stream(anyway ? new long[0] : roots)
                .flatMap(root -> Arrays.stream(tx.graph.subtree(root)))
                .filter(entity -> tx.world.has(entity, Transform.class))
                .forEach(entity -> poses.put(entity, tx.graph.worldMatrix(entity, new Matrix4f())));
        Arrays.stream(roots).forEach(move);

        poses.entrySet().removeIf(pose -> isNear(pose.getValue(), tx.graph.worldMatrix(pose.getKey(), new Matrix4f())));
        if (!poses.isEmpty()) {
            long first = poses.keySet().iterator().next();
            String name = tx.graph.name(first).isEmpty() ? tx.world.guid(first) : tx.graph.name(first);
            throw Refusals.of(
                    "pose-changes",
                    name + (poses.size() > 1 ? " and " + (poses.size() - 1) + " more" : "")
                            + " would jump or change shape. No Transform gives the same pose there, since an ancestor is"
                            + " scaled to zero, or unevenly and turned.");
        }
    }

    /** Column by column, so that a far position excuses no change of shape. */
    private static boolean isNear(Matrix4f before, Matrix4f after) {
        return IntStream.range(0, 4).noneMatch(column -> {
            Vector3f was = before.getColumn(column, new Vector3f());
            return was.distance(after.getColumn(column, new Vector3f())) > TOLERANCE * (1 + was.length());
        });
    }
}
