package dev.diorama.jmh.tree;

import com.badlogic.gdx.graphics.g3d.model.Node;
import dev.diorama.core.Transform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;

/**
 * libGDX's model nodes. They have no dirty flags and a game usually recalculates all of them; here only the changed
 * subtrees are, from cached local matrices.
 */
final class GdxTree implements Tree {
    private static final class Tracked extends Node {
        boolean changed;

        boolean hasChangedAncestor() {
            for (Node above = getParent(); above != null; above = above.getParent()) {
                if (((Tracked) above).changed) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Tracked[] nodes;
    private final Angles angles;
    private final List<Tracked> changed = new ArrayList<>();

    GdxTree(int capacity) {
        nodes = new Tracked[capacity];
        angles = new Angles(capacity);
    }

    @Override
    public void spawn(int id, int parent, Transform pose) {
        Tracked node = new Tracked();
        // Tells calculateTransforms to take the local matrix as it is.
        node.isAnimated = true;
        node.translation.set(pose.x(), pose.y(), pose.z());
        node.scale.set(pose.sx(), pose.sy(), pose.sz());
        if (parent != NO_PARENT) {
            nodes[parent].addChild(node);
        }
        nodes[id] = node;
        rotate(node, angles.set(id, pose));
    }

    @Override
    public void destroy(int id) {
        nodes[id].detach();
    }

    @Override
    public void reparent(int id, int parent) {
        nodes[id].detach();
        nodes[parent].addChild(nodes[id]);
        mark(nodes[id]);
    }

    @Override
    public void shift(int id, float step) {
        Tracked node = nodes[id];
        node.translation.x += step;
        node.localTransform.setTranslation(node.translation);
        mark(node);
    }

    @Override
    public void nudge(int id, float step) {
        nodes[id].translation.x += step;
        rotate(nodes[id], angles.turn(id, step));
    }

    private void rotate(Tracked node, Quaternionf rotation) {
        node.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
        node.localTransform.set(node.translation, node.rotation, node.scale);
        mark(node);
    }

    private void mark(Tracked node) {
        if (!node.changed) {
            node.changed = true;
            changed.add(node);
        }
    }

    @Override
    public void propagate() {
        for (Tracked node : changed) {
            if (!node.hasChangedAncestor()) {
                node.calculateTransforms(true);
            }
        }
        changed.forEach(node -> node.changed = false);
        changed.clear();
    }

    @Override
    public float[] worldMatrix(int id) {
        return nodes[id].globalTransform.val.clone();
    }
}
