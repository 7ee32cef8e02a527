package dev.diorama.tools.editor.model;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.world.World;

/** Commands that make, remove and move entities. */
public final class EntityCommands {
    private EntityCommands() {}

    /** Adds an entity with a transform: under a parent, or if that is empty as a root of the scene. */
    public static Command add(String scenePath, String parentGuid, String name) {
        return new Command("Add " + name, tx -> {
            long parent = parentGuid.isEmpty() ? World.NONE : tx.entity(parentGuid);
            Scene scene = parent == World.NONE ? tx.scene(scenePath) : tx.scenes.sceneOf(parent);
            tx.requireEditable(scene);
            tx.created(scene.spawn(entity -> {
                tx.world.set(entity, EntityAttributes.named(name));
                tx.world.add(entity, Transform.class);
                tx.graph.setParentKeepingLocal(entity, parent);
            }));
        });
    }

    /** Deletes an entity with its descendants, and an instance with all its members. References to them stay. */
    public static Command delete(String guid) {
        return new Command("Delete", tx -> {
            long[] going = tx.edits.reachOf(tx.entity(guid));
            tx.touch(going);
            tx.edits.destroy(going);
        });
    }

    /** Copies a subtree beside itself. */
    public static Command duplicate(String guid) {
        return new Command("Duplicate", tx -> {
            long original = tx.entity(guid);
            tx.requireEditable(tx.scenes.sceneOf(original));
            tx.created(tx.graph.duplicate(original));
        });
    }

    /** Puts an entity under another of its scene, or at the top for the empty guid, keeping its world pose. */
    public static Command reparent(String guid, String parentGuid) {
        return new Command("Reparent", tx -> {
            long child = tx.entity(guid);
            long parent = parentGuid.isEmpty() ? World.NONE : tx.entity(parentGuid);
            if (parent != World.NONE && tx.scenes.sceneOf(parent) != tx.scenes.sceneOf(child)) {
                throw Refusals.of(
                        "cross-scene-parent",
                        "A parent and its child must be in the same scene. Move the entity to "
                                + tx.scenes.sceneOf(parent).name() + " first.");
            }
            tx.touch(child);
            if (parent == World.NONE || parent != tx.graph.parent(child)) {
                tx.graph.setParent(child, parent);
            }
        });
    }

    /** Moves an entity to a point in world space. */
    public static Command moveTo(String guid, float x, float y, float z) {
        return new Command("Move", tx -> {
            long entity = tx.entity(guid);
            if (!tx.world.has(entity, Transform.class) || !Float.isFinite(x + y + z)) {
                throw Refusals.edit("Only an entity with a Transform moves, and only to a finite point.");
            }
            tx.touch(entity);
            tx.graph.setWorldPosition(entity, x, y, z);
        });
    }

    /**
     * Promotes a subtree to a base, demotes it to the level, or hands it to any other loaded scene. It becomes a root
     * there and keeps its guids. {@link Editor#scanMove} tells beforehand which other scenes that affects.
     */
    public static Command moveToScene(String guid, String scenePath) {
        return new Command("Move to another scene", tx -> {
            long root = tx.entity(guid);
            Scene target = tx.scene(scenePath);
            tx.requireEditable(target);
            long[] subtree = tx.graph.subtree(root);
            if (PrefabCommands.holdsStrayMember(tx, subtree) || tx.edits.reachOf(root).length > subtree.length) {
                throw Refusals.edit(
                        "That would split a prefab instance between two scenes. Move it with all its members.");
            }
            tx.touch(subtree);
            tx.scenes.moveToScene(root, target);
        });
    }
}
