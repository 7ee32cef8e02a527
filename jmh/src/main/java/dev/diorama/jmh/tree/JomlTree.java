package dev.diorama.jmh.tree;

import dev.diorama.core.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/**
 * The tree that a careful programmer writes over JOML: affine matrices, cached locals, and dirty flags that let a walk
 * skip clean subtrees.
 */
final class JomlTree implements Tree {
    private static final Node[] NO_NODES = {};

    private static final class Node {
        final Matrix4x3f local = new Matrix4x3f();
        final Matrix4x3f world = new Matrix4x3f();
        float x;
        float y;
        float z;
        float rx;
        float ry;
        float rz;
        float scale;

        @Nullable
        Node parent;

        Node[] children = NO_NODES;
        int childCount;
        boolean localStale;
        boolean worldStale;
        boolean staleBelow;

        void adopt(Node child) {
            if (childCount == children.length) {
                children = Arrays.copyOf(children, Math.max(2, 2 * childCount));
            }
            children[childCount++] = child;
            child.parent = this;
        }

        void detach() {
            Node from = Objects.requireNonNull(parent);
            int at = 0;
            while (from.children[at] != this) {
                at++;
            }
            from.children[at] = from.children[--from.childCount];
        }

        void mark() {
            worldStale = true;
            for (Node above = parent; above != null && !above.staleBelow; above = above.parent) {
                above.staleBelow = true;
            }
        }

        void update(@Nullable Matrix4x3f above, boolean aboveMoved) {
            boolean moved = aboveMoved || worldStale;
            if (localStale) {
                local.rotationXYZ(rx, ry, rz).scale(scale).setTranslation(x, y, z);
                localStale = false;
            }
            if (moved && above != null) {
                above.mul(local, world);
            } else if (moved) {
                world.set(local);
            }
            if (moved || staleBelow) {
                worldStale = false;
                staleBelow = false;
                for (int at = 0; at < childCount; at++) {
                    children[at].update(world, moved);
                }
            }
        }
    }

    private final Node[] nodes;
    private final List<Node> roots = new ArrayList<>();

    JomlTree(int capacity) {
        nodes = new Node[capacity];
    }

    @Override
    public void spawn(int id, int parent, Transform pose) {
        Node node = new Node();
        node.x = pose.x();
        node.y = pose.y();
        node.z = pose.z();
        node.rx = pose.rx();
        node.ry = pose.ry();
        node.rz = pose.rz();
        node.scale = pose.sx();
        node.localStale = true;
        if (parent == NO_PARENT) {
            roots.add(node);
        } else {
            nodes[parent].adopt(node);
        }
        node.mark();
        nodes[id] = node;
    }

    @Override
    public void destroy(int id) {
        nodes[id].detach();
    }

    @Override
    public void reparent(int id, int parent) {
        nodes[id].detach();
        nodes[parent].adopt(nodes[id]);
        nodes[id].mark();
    }

    @Override
    public void shift(int id, float step) {
        Node node = nodes[id];
        node.x += step;
        node.local.m30(node.x);
        node.mark();
    }

    @Override
    public void nudge(int id, float step) {
        Node node = nodes[id];
        node.x += step;
        node.rx += step;
        node.ry += step;
        node.rz += step;
        node.localStale = true;
        node.mark();
    }

    @Override
    public void propagate() {
        for (int at = 0; at < roots.size(); at++) {
            roots.get(at).update(null, false);
        }
    }

    @Override
    public float[] worldMatrix(int id) {
        return nodes[id].world.get4x4(new float[16]);
    }
}
