package dev.diorama.hierarchy;

import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.core.TransformTrait;
import dev.diorama.core.TransformView;
import dev.diorama.world.World;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Converts between world space and the local values of a transform, in scratch objects of its own. */
final class WorldSpace {
    private final World world;
    private final Propagation propagation;
    private final CurrentPoses poses;
    private final Matrix4f pose = new Matrix4f();
    private final Matrix4f frame = new Matrix4f();
    private final Matrix4f formerFrame = new Matrix4f();
    private final Matrix4f turned = new Matrix4f();
    private final Matrix3f axes = new Matrix3f();
    private final Vector3f vector = new Vector3f();
    private final Vector3f scale = new Vector3f();

    WorldSpace(World world, Propagation propagation) {
        this.world = world;
        this.propagation = propagation;
        this.poses = new CurrentPoses(propagation);
    }

    private float[] current(long entity) {
        world.columnsOf(entity, TransformTrait.TYPE);
        return poses.of((int) entity);
    }

    Matrix4f matrix(long entity, Matrix4f dest) {
        return Affine.toMatrix(current(entity), 0, dest);
    }

    Vector3f position(long entity, Vector3f dest) {
        float[] matrix = current(entity);
        return dest.set(matrix[9], matrix[10], matrix[11]);
    }

    Vector3f scale(long entity, Vector3f dest) {
        return signedScale(matrix(entity, pose), TransformView.of(world, entity), dest);
    }

    Quaternionf rotation(long entity, Quaternionf dest) {
        scale(entity, scale);
        return unscale(pose) ? dest.setFromNormalized(axes).normalize() : dest.identity();
    }

    void setPosition(long entity, float x, float y, float z) {
        TransformRef local = TransformRef.of(world, entity);
        inverseFrame(entity).transformPosition(x, y, z, vector);
        local.x(vector.x).y(vector.y).z(vector.z);
    }

    void setRotation(long entity, Quaternionfc rotation) {
        TransformRef local = TransformRef.of(world, entity);
        scale(entity, scale);
        inverseFrame(entity).mulAffine(turned.rotation(rotation).scale(scale), pose);
        signedScale(pose, TransformView.of(world, entity), scale);
        setEuler(local, pose);
    }

    void setMatrix(long entity, Matrix4fc matrix) {
        TransformRef local = TransformRef.of(world, entity);
        inverseFrame(entity).mulAffine(matrix, pose);
        signedScale(pose, TransformView.of(world, entity), scale);
        local.x(pose.m30()).y(pose.m31()).z(pose.m32()).sx(scale.x).sy(scale.y).sz(scale.z);
        setEuler(local, pose);
    }

    /** Rewrites the local values so that the entity will stay where it is under a new parent, or none. */
    void keepPoseUnder(long entity, long parent) {
        if (!world.has(entity, Transform.class)) {
            return;
        }
        frameOf(parent, frame);
        frameOf(propagation.storage.family.parentOf(entity), formerFrame);
        if (frame.determinantAffine() == 0 || frame.equals(formerFrame, 0)) {
            return;
        }
        // Where only the origin differs, rotation and scale keep their exact values.
        boolean onlyMoved = turned.set(frame).setTranslation(0, 0, 0).equals(formerFrame.setTranslation(0, 0, 0), 0);
        frame.invertAffine().mulAffine(matrix(entity, turned), pose);
        TransformRef local = TransformRef.of(world, entity);
        local.x(pose.m30()).y(pose.m31()).z(pose.m32());
        if (!onlyMoved) {
            signedScale(pose, TransformView.of(world, entity), scale);
            local.sx(scale.x).sy(scale.y).sz(scale.z);
            setEuler(local, pose);
        }
    }

    private Matrix4f frameOf(long parent, Matrix4f dest) {
        return world.has(parent, Transform.class) ? matrix(parent, dest) : dest.identity();
    }

    private Matrix4f inverseFrame(long entity) {
        if (frameOf(propagation.storage.family.parentOf(entity), frame).determinantAffine() == 0) {
            throw new IllegalStateException("An ancestor is scaled to zero, so no local pose gives that world pose.");
        }
        return frame.invertAffine();
    }

    /** A mirror could be put on any axis; it stays on those that the transform has it on, or else goes to X. */
    private static Vector3f signedScale(Matrix4f matrix, TransformView local, Vector3f dest) {
        matrix.getScale(dest);
        dest.mul(1, Math.copySign(1, local.sy()), Math.copySign(1, local.sz()));
        return dest.mul(matrix.determinantAffine() * dest.y * dest.z < 0 ? -1 : 1, 1, 1);
    }

    /** Leaves the matrix's rotation in {@link #axes}; false if a zero in {@link #scale} hides it. */
    private boolean unscale(Matrix4f matrix) {
        return axes.set(matrix).scale(1 / scale.x, 1 / scale.y, 1 / scale.z).determinant() > 0
                && Float.isFinite(axes.determinant());
    }

    private void setEuler(TransformRef local, Matrix4f matrix) {
        if (!unscale(matrix)) {
            return;
        }
        double cosY = Math.hypot(axes.m00, axes.m10);
        double rx = cosY > 1e-6 ? Math.atan2(-axes.m21, axes.m22) : Math.atan2(axes.m12, axes.m11);
        // Z is solved given X, which keeps the two consistent near gimbal lock, where each alone is mostly noise.
        double sinX = Math.sin(rx);
        double cosX = Math.cos(rx);
        double rz = Math.atan2(cosX * axes.m01 + sinX * axes.m02, cosX * axes.m11 + sinX * axes.m12);
        local.rx((float) rx + 0f).ry((float) Math.atan2(axes.m20, cosY) + 0f).rz((float) rz + 0f);
    }
}
