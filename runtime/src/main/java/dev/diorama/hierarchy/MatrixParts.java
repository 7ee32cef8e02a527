package dev.diorama.hierarchy;

import org.joml.Matrix3d;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Splits a matrix into a rotation and a scale. Where it allows several, they are those nearest to a present pose's. */
final class MatrixParts {
    private final Matrix3d axes = new Matrix3d();
    private final Vector3d first = new Vector3d();
    private final Vector3d second = new Vector3d();
    private final Quaterniond turn = new Quaterniond();

    /** Replaces the present rotation and the present signs with the matrix's rotation and scale. */
    void split(Matrix4fc matrix, Matrix3d rotation, Vector3d scale) {
        axes.set(matrix).scale(scale);
        if (axes.determinant() < 0) {
            int flipped = axisToMirror(rotation, scale);
            scale.setComponent(flipped, -scale.get(flipped));
            axes.set(matrix).scale(scale);
        }
        scale.mul(axes.getScale(first));
        int present = (scale.x != 0 ? 1 : 0) + (scale.y != 0 ? 1 : 0) + (scale.z != 0 ? 1 : 0);
        if (present == 1) {
            int axis = first.maxComponent();
            turn.rotationTo(rotation.getColumn(axis, first), axes.getColumn(axis, second));
            axes.set(turn).mul(rotation);
        } else if (present == 2) {
            int lost = first.minComponent();
            axes.setColumn(lost, axes.getColumn((lost + 1) % 3, first).cross(axes.getColumn((lost + 2) % 3, second)));
        }
        if (present > 0 && Rotations.straighten(axes).isFinite()) {
            rotation.set(axes);
        }
    }

    /** One that is mirrored already, if any is; of those, the one that would have to turn furthest. */
    private int axisToMirror(Matrix3d rotation, Vector3d signs) {
        int chosen = 0;
        double lowest = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double agreement = axes.getColumn(axis, first).normalize().dot(rotation.getColumn(axis, second));
            double rank = agreement + 2 * signs.get(axis);
            if (rank < lowest) {
                lowest = rank;
                chosen = axis;
            }
        }
        return chosen;
    }
}
