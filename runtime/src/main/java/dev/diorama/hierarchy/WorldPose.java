package dev.diorama.hierarchy;

import dev.diorama.internal.Facades;
import dev.diorama.spi.loop.Chunk;
import dev.diorama.world.World;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A parameter for {@code @Each} methods: the current entity's pose in world space, as it was when the loop began. */
public final class WorldPose {
    /** Replaced when the page grows. */
    float[] matrices;

    private int at;

    private WorldPose(float[] matrices) {
        this.matrices = matrices;
    }

    /** For generated code: the pose that a loop moves over one page. It is reused, as cursors are. */
    public static WorldPose of(World world, Chunk chunk) {
        PosePage page = PosePage.of(Facades.inside(world).pageAt(chunk.firstSlot()));
        while (page.loopPoses.size() <= chunk.depth()) {
            page.loopPoses.add(new WorldPose(page.world));
        }
        return page.loopPoses.get(chunk.depth());
    }

    /** For generated code: brings world poses up to date before a loop. */
    public static void prepare(World world) {
        SceneGraph.of(world).propagate();
    }

    /** For generated code. */
    public void moveToRow(int row) {
        at = row * PosePage.FLOATS;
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
        // With no X axis left, the Y axis is a quarter turn ahead of where it would be.
        return matrices[at] == 0 && matrices[at + 1] == 0
                ? Arctangent.of(0f - matrices[at + 3], matrices[at + 4] + 0f)
                : Arctangent.of(matrices[at + 1], matrices[at]);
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
