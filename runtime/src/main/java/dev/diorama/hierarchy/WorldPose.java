package dev.diorama.hierarchy;

import dev.diorama.world.World;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A parameter for {@code @Each} methods: the current entity's pose in world space, as it was when the loop began. */
public final class WorldPose {
    private final Storage storage;
    private float[] matrices = {};
    private int at;

    /** For generated code. */
    public WorldPose(World world) {
        this.storage = world.storage();
    }

    /** For generated code: brings world poses up to date before a loop. */
    public static void prepare(World world) {
        SceneGraph.of(world).propagate();
    }

    /** For generated code. */
    public void moveTo(long entity) {
        matrices = PosePage.of(storage.pageAt((int) entity)).world;
        at = Page.row(entity) * PosePage.FLOATS;
    }

    /** The position along X. */
    public float x() {
        return matrices[at + 9];
    }

    /** The position along Y. */
    public float y() {
        return matrices[at + 10];
    }

    /** The position along Z. */
    public float z() {
        return matrices[at + 11];
    }

    /** The direction of the entity's X axis in the XY plane, in radians: a 2D game's rotation. */
    public float angle() {
        return (float) Math.atan2(matrices[at + 1], matrices[at]);
    }

    /** The length of the entity's X axis. */
    public float scaleX() {
        return length(at);
    }

    /** The length of the entity's Y axis, negative if it is mirrored in the XY plane. With {@link #angle}, a 2D pose. */
    public float scaleY() {
        boolean mirrored = matrices[at] * matrices[at + 4] < matrices[at + 1] * matrices[at + 3];
        return mirrored ? -length(at + 3) : length(at + 3);
    }

    private float length(int axis) {
        return Vector3f.length(matrices[axis], matrices[axis + 1], matrices[axis + 2]);
    }

    /** Writes the position into {@code dest} and returns it. */
    public Vector3f position(Vector3f dest) {
        return dest.set(x(), y(), z());
    }

    /** Writes the whole matrix into {@code dest} and returns it. */
    public Matrix4f matrix(Matrix4f dest) {
        return Affine.toMatrix(matrices, at, dest);
    }
}
