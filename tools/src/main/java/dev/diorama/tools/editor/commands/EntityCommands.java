package dev.diorama.tools.editor.commands;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.model.Refusals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3f;

/** Commands that make, remove and move entities. */
public final class EntityCommands {
    private EntityCommands() {}

    /** Adds an entity with a transform: under a parent, or if that is empty as a root of the scene. */
    public static Command add(String scenePath, String parentGuid, String name) {
        return new Command("Add " + name, tx -> {
            long parent = tx.parent(parentGuid);
            Scene scene = tx.sceneToAddTo(parent, scenePath);
            tx.created(scene.spawn(entity -> {
                tx.world.set(entity, EntityAttributes.named(name));
                tx.world.add(entity, Transform.class);
                tx.graph.setParentKeepingLocal(entity, parent);
            }));
        });
    }

    /** Deletes entities with their descendants, and instances with all their members. References to them stay. */
    public static Command delete(List<String> guids) {
        return new Command("Delete", tx -> {
            long[] going = tx.edits.reachOf(tx.topmost(guids));
            tx.touch(going);
            tx.edits.destroy(going);
        });
    }

    /** Moves entities to points in world space, by guid. One that is below another of them just comes along. */
    public static Command moveTo(Map<String, Vector3f> positions) {
        return new Command("Move", tx -> {
            long[] entities = tx.topmost(positions.keySet());
            tx.touch(entities);
            for (long entity : entities) {
                Vector3f to = Objects.requireNonNull(positions.get(tx.world.guid(entity)));
                if (!tx.world.has(entity, Transform.class) || !to.isFinite()) {
                    throw Refusals.edit("Only an entity with a Transform moves, and only to a finite point.");
                }
                tx.graph.setWorldPosition(entity, to.x, to.y, to.z);
                tx.state(entity, "Transform", "x", "y", "z");
            }
        });
    }
}
