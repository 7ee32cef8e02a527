package dev.diorama.hierarchy;

import dev.diorama.core.TransformTrait;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/**
 * The space that an entity's transform is relative to, worked out from its ancestors' values rather than their cached
 * matrices. Those cannot tell which axis was mirrored, and lose the rotation at a scale of zero.
 */
final class Space {
    /** Above this many ancestors the cached matrix stands in, unless it is mirrored or flat, so depth costs no more. */
    private static final int LONGEST_CLIMB = 64;

    /** With every scale of zero taken as 1, so that it can always be inverted. */
    final Matrix3d axes = new Matrix3d();

    final Vector3d origin = new Vector3d();

    /** By axis: -1 if an odd number of ancestors mirror it, or else 1. */
    final Vector3d signs = new Vector3d();

    /** Whether some ancestor has a scale of zero. */
    boolean isFlat;

    private final Storage storage;
    private final int transform;
    private final CurrentPoses poses;
    private final Matrix3d step = new Matrix3d();
    private final Vector3d vector = new Vector3d();

    Space(Propagation propagation, CurrentPoses poses) {
        this.storage = propagation.storage;
        this.transform = propagation.transform;
        this.poses = poses;
    }

    /** Becomes the space of a parent's children. A parent that is 0 or has no transform gives world space. */
    Space under(long parent) {
        axes.identity();
        origin.zero();
        signs.set(1);
        isFlat = false;
        int slot = storage.traits.has(parent, transform) ? (int) parent : 0;
        for (int climbed = 0; slot != 0 && !(climbed == LONGEST_CLIMB && prependIfPlain(poses.of(slot))); climbed++) {
            TransformTrait.Storage local =
                    (TransformTrait.Storage) storage.pageAt(slot).columnsFor(transform);
            int row = Page.row(slot);
            vector.set(nonZero(local.sx[row]), nonZero(local.sy[row]), nonZero(local.sz[row]));
            signs.mul(Math.signum(vector.x), Math.signum(vector.y), Math.signum(vector.z));
            Rotations.fromEuler(local.rx[row], local.ry[row], local.rz[row], step)
                    .scale(vector);
            prepend(local.x[row], local.y[row], local.z[row]);
            slot = Transforms.frame(storage, transform, slot);
        }

        return this;
    }

    private double nonZero(float scale) {
        isFlat |= scale == 0;
        return scale == 0 ? 1 : scale;
    }

    private boolean prependIfPlain(float[] m) {
        boolean isPlain =
                step.set(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]).determinant() > 0;
        if (isPlain) {
            prepend(m[9], m[10], m[11]);
        }
        return isPlain;
    }

    private void prepend(double x, double y, double z) {
        step.mul(axes, axes);
        step.transform(origin).add(x, y, z);
    }

    /** Turns a point in this space into one in world space, in place. */
    Vector3d toWorld(Vector3d point) {
        return axes.transform(point).add(origin);
    }

    Vector3d toLocal(Vector3d point) {
        return axes.invert(step).transform(point.sub(origin));
    }

    /** The world rotation of a local one. Each is the other's exact inverse, however unevenly this space is scaled. */
    Matrix3d toWorld(Matrix3d rotation) {
        return Rotations.straighten(axes.mul(rotation, rotation).scale(signs));
    }

    Matrix3d toLocal(Matrix3d rotation) {
        return Rotations.straighten(axes.invert(step).mul(rotation, rotation).scale(signs));
    }

    /** How this space stretches and mirrors each axis of something with a local rotation. */
    Vector3d stretchOf(Matrix3d rotation, Vector3d dest) {
        return axes.mul(rotation, step).getScale(dest).mul(signs);
    }
}
