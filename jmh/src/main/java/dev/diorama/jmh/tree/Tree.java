package dev.diorama.jmh.tree;

import dev.diorama.core.Transform;

/** A scene graph whose nodes go by index. A fork loads one implementation, so these calls inline. */
interface Tree {
    int NO_PARENT = -1;

    /** Makes a node. Its scale is uniform, since jME3 cannot hold the shear that any other gives. */
    void spawn(int id, int parent, Transform pose);

    /** Destroys a node that has no children. */
    void destroy(int id);

    /** Moves a node that has a parent under another, keeping its local pose. */
    void reparent(int id, int parent);

    /** Adds to a node's x. */
    void shift(int id, float step);

    /** Adds to a node's x and to its three angles. */
    void nudge(int id, float step);

    default void nudgeAll(int nodes, float step) {
        for (int id = 0; id < nodes; id++) {
            nudge(id, step);
        }
    }

    void propagate();

    /** A node's world matrix as 16 column-major numbers, for checking. */
    float[] worldMatrix(int id);
}
