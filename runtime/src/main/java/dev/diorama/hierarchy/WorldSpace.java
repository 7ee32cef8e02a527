package dev.diorama.hierarchy;

import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.core.TransformTrait;
import dev.diorama.core.TransformView;
import dev.diorama.internal.storage.Storage;
import dev.diorama.world.World;
import org.joml.Matrix3d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3d;
import org.joml.Vector3f;

/**
 * Converts between world space and the local values of a transform, in scratch objects of its own. A world pose is a
 * position, the rotation of the entity's axes and their lengths; that leaves out shear, so every local pose has one and
 * can be had back from it.
 */
final class WorldSpace {
    private final World world;
    private final Storage storage;
    private final CurrentPoses poses;
    private final Space space;
    private final MatrixParts parts = new MatrixParts();
    private final Matrix3d rotation = new Matrix3d();
    private final Matrix3d formerAxes = new Matrix3d();
    private final Vector3d position = new Vector3d();
    private final Vector3d scale = new Vector3d();
    private final Vector3d vector = new Vector3d();
    private final Quaterniond turn = new Quaterniond();
    private final Matrix4f matrix = new Matrix4f();

    WorldSpace(World world, Propagation propagation) {
        this.world = world;
        this.storage = propagation.storage;
        this.poses = new CurrentPoses(propagation);
        this.space = new Space(propagation, poses);
    }

    private float[] current(long entity) {
        world.columnsOf(entity, Transform.class, TransformTrait.HASH);
        return poses.of((int) entity);
    }

    private Space spaceOf(long entity) {
        return space.under(storage.parentLinks.parentOf(entity));
    }

    Matrix4f matrix(long entity, Matrix4f dest) {
        return Affine.toMatrix(current(entity), 0, dest);
    }

    Vector3f position(long entity, Vector3f dest) {
        float[] pose = current(entity);
        return dest.set(pose[9], pose[10], pose[11]);
    }

    Vector3f scale(long entity, Vector3f dest) {
        TransformView local = TransformView.of(world, entity);
        formerAxes.set(matrix(entity, matrix)).getScale(scale).mul(signsOf(local, spaceOf(entity)));
        // Adding 0 turns -0 into 0.
        return dest.set(scale).add(0, 0, 0);
    }

    private Vector3d signsOf(TransformView local, Space above) {
        return vector.set(local.sx() < 0 ? -1 : 1, local.sy() < 0 ? -1 : 1, local.sz() < 0 ? -1 : 1)
                .mul(above.signs);
    }

    Quaternionf rotation(long entity, Quaternionf dest) {
        readRotation(TransformView.of(world, entity));
        turn.setFromNormalized(spaceOf(entity).toWorld(rotation)).normalize();
        // Of the two quaternions for each rotation, the one that turns the shorter way.
        double sign = turn.w < 0 ? -1 : 1;
        return dest.set(
                (float) (sign * turn.x), (float) (sign * turn.y), (float) (sign * turn.z), (float) (sign * turn.w));
    }

    private void readRotation(TransformView local) {
        Rotations.fromEuler(local.rx(), local.ry(), local.rz(), rotation);
    }

    void setPosition(long entity, float x, float y, float z) {
        TransformRef local = TransformRef.of(world, entity);
        spaceOf(entity).toLocal(position.set(x, y, z));
        requireReachable(entity, x, y, z);
        writePosition(local);
    }

    /** An ancestor with a scale of zero flattens its children's space to a plane, a line or a point. */
    private void requireReachable(long entity, float x, float y, float z) {
        if (space.isFlat) {
            vector.set(position).mulPosition(matrix(storage.parentLinks.parentOf(entity), matrix));
            if (vector.distance(x, y, z) > 1e-5 * (1 + Vector3d.length(x, y, z))) {
                throw new IllegalStateException("An ancestor is scaled to zero, so no local pose gives that position.");
            }
        }
    }

    void setRotation(long entity, Quaternionfc wanted) {
        TransformRef local = TransformRef.of(world, entity);
        spaceOf(entity).toLocal(rotation.set(turn.set(wanted).normalize()));
        writeRotation(local);
    }

    void setMatrix(long entity, Matrix4fc wanted) {
        TransformRef local = TransformRef.of(world, entity);
        readRotation(local);
        spaceOf(entity).toWorld(rotation);
        parts.split(wanted, rotation, scale.set(signsOf(local, space)));
        space.toLocal(position.set(wanted.m30(), wanted.m31(), wanted.m32()));
        requireReachable(entity, wanted.m30(), wanted.m31(), wanted.m32());
        writePosition(local);
        writeRotationAndScale(local);
    }

    /** Rewrites the local values so that the entity will stay where it is under a new parent, or none. */
    void keepPoseUnder(long entity, long parent) {
        TransformView present = TransformView.find(world, entity);
        if (present == null || parent == storage.parentLinks.parentOf(entity)) {
            return;
        }
        readRotation(present);
        spaceOf(entity).toWorld(position.set(present.x(), present.y(), present.z()));
        space.stretchOf(rotation, scale).mul(present.sx(), present.sy(), present.sz());
        space.toWorld(rotation);
        formerAxes.set(space.axes);
        vector.set(space.origin);
        // Where the spaces agree, the values stay exactly as they are.
        boolean onlyMoved = space.under(parent).axes.equals(formerAxes, 0);
        if (!onlyMoved || !space.origin.equals(vector, 0)) {
            space.toLocal(position);
            writePosition(TransformRef.of(world, entity));
        }
        if (!onlyMoved) {
            writeRotationAndScale(TransformRef.of(world, entity));
        }
    }

    private void writePosition(TransformRef local) {
        local.x((float) position.x + 0f).y((float) position.y + 0f).z((float) position.z + 0f);
    }

    private void writeRotation(TransformRef local) {
        Rotations.toNearestEuler(rotation, vector.set(local.rx(), local.ry(), local.rz()));
        local.rx((float) vector.x).ry((float) vector.y).rz((float) vector.z);
    }

    /** From world space. */
    private void writeRotationAndScale(TransformRef local) {
        scale.div(space.stretchOf(space.toLocal(rotation), vector));
        local.sx((float) scale.x + 0f).sy((float) scale.y + 0f).sz((float) scale.z + 0f);
        writeRotation(local);
    }
}
