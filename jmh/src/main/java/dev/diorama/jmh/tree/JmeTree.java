package dev.diorama.jmh.tree;

import com.jme3.math.Quaternion;
import com.jme3.scene.Node;
import dev.diorama.core.Transform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;

/** jMonkeyEngine's nodes, with no common root whose bounds would need merging. */
final class JmeTree implements Tree {
    private final Node[] nodes;
    private final Angles angles;
    private final List<Node> roots = new ArrayList<>();
    private final Quaternion scratch = new Quaternion();

    JmeTree(int capacity) {
        nodes = new Node[capacity];
        angles = new Angles(capacity);
    }

    @Override
    public void spawn(int id, int parent, Transform pose) {
        Node node = new Node();
        node.setLocalTranslation(pose.x(), pose.y(), pose.z());
        node.setLocalScale(pose.sx());
        rotate(node, angles.set(id, pose));
        if (parent == NO_PARENT) {
            roots.add(node);
        } else {
            nodes[parent].attachChild(node);
        }
        nodes[id] = node;
    }

    @Override
    public void destroy(int id) {
        nodes[id].removeFromParent();
    }

    @Override
    public void reparent(int id, int parent) {
        nodes[parent].attachChild(nodes[id]);
    }

    @Override
    public void shift(int id, float step) {
        nodes[id].move(step, 0, 0);
    }

    @Override
    public void nudge(int id, float step) {
        shift(id, step);
        rotate(nodes[id], angles.turn(id, step));
    }

    private void rotate(Node node, Quaternionf rotation) {
        node.setLocalRotation(scratch.set(rotation.x, rotation.y, rotation.z, rotation.w));
    }

    @Override
    public void propagate() {
        roots.forEach(Node::updateGeometricState);
    }

    @Override
    public float[] worldMatrix(int id) {
        float[] matrix = new float[16];
        nodes[id].getWorldTransform().toTransformMatrix().get(matrix, false);
        return matrix;
    }
}
