package dev.diorama.jmh.tree;

import dev.diorama.core.Transform;
import org.joml.Quaternionf;

/** Euler angles for the peers that store only a quaternion, converted with JOML's sine table. */
final class Angles {
    private final float[] angles;
    private final Quaternionf rotation = new Quaternionf();

    Angles(int capacity) {
        angles = new float[3 * capacity];
    }

    /** The result is good until the next call. */
    Quaternionf set(int id, Transform pose) {
        angles[3 * id] = pose.rx();
        angles[3 * id + 1] = pose.ry();
        angles[3 * id + 2] = pose.rz();
        return turn(id, 0);
    }

    Quaternionf turn(int id, float step) {
        for (int axis = 0; axis < 3; axis++) {
            angles[3 * id + axis] += step;
        }
        return rotation.rotationXYZ(angles[3 * id], angles[3 * id + 1], angles[3 * id + 2]);
    }
}
