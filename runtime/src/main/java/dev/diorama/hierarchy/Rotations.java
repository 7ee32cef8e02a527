package dev.diorama.hierarchy;

import org.joml.Matrix3d;
import org.joml.Vector3d;

/** Rotations as matrices and as Euler angles in the order XYZ. Nothing here allocates. */
final class Rotations {
    private static final double TURN = 2 * Math.PI;

    /** Below what a float can tell apart in a rotation. */
    private static final double NOISE = 1e-6;

    private Rotations() {}

    static Matrix3d fromEuler(double rx, double ry, double rz, Matrix3d dest) {
        double sinX = Math.sin(rx);
        double cosX = Math.cos(rx);
        double sinY = Math.sin(ry);
        double cosY = Math.cos(ry);
        double sinZ = Math.sin(rz);
        double cosZ = Math.cos(rz);
        return dest.set(
                cosY * cosZ,
                cosX * sinZ + sinX * sinY * cosZ,
                sinX * sinZ - cosX * sinY * cosZ,
                -cosY * sinZ,
                cosX * cosZ - sinX * sinY * sinZ,
                sinX * cosZ + cosX * sinY * sinZ,
                sinY,
                -sinX * cosY,
                cosX * cosY);
    }

    /** Makes right-handed axes a rotation, in place. X keeps its direction and Y its plane, so only shear is lost. */
    static Matrix3d straighten(Matrix3d m) {
        double length = Vector3d.length(m.m00, m.m01, m.m02);
        double xx = m.m00 / length;
        double xy = m.m01 / length;
        double xz = m.m02 / length;
        double zx = xy * m.m12 - xz * m.m11;
        double zy = xz * m.m10 - xx * m.m12;
        double zz = xx * m.m11 - xy * m.m10;
        length = Vector3d.length(zx, zy, zz);
        zx /= length;
        zy /= length;
        zz /= length;
        return m.set(xx, xy, xz, zy * xz - zz * xy, zz * xx - zx * xz, zx * xy - zy * xx, zx, zy, zz);
    }

    /** Replaces some angles with those nearest to them that give a rotation. */
    static Vector3d toNearestEuler(Matrix3d m, Vector3d angles) {
        double cosY = Math.hypot(m.m00, m.m10);
        // In gimbal lock any X will do. Z is solved given X, which also keeps the two consistent near the lock.
        double rx = cosY > NOISE ? Math.atan2(-m.m21, m.m22) : angles.x;
        double ry = Math.atan2(m.m20, cosY);
        double rz =
                Math.atan2(Math.cos(rx) * m.m01 + Math.sin(rx) * m.m02, Math.cos(rx) * m.m11 + Math.sin(rx) * m.m12);
        // Every rotation has a second spelling.
        if (distance(angles, rx + Math.PI, Math.PI - ry, rz + Math.PI) < distance(angles, rx, ry, rz)) {
            rx += Math.PI;
            ry = Math.PI - ry;
            rz += Math.PI;
        }
        return angles.set(nearest(angles.x, rx), nearest(angles.y, ry), nearest(angles.z, rz));
    }

    private static double distance(Vector3d from, double rx, double ry, double rz) {
        return Math.abs(turn(from.x, rx)) + Math.abs(turn(from.y, ry)) + Math.abs(turn(from.z, rz));
    }

    private static double turn(double from, double to) {
        return Math.IEEEremainder(to - from, TURN);
    }

    /** An angle that only rounding has moved keeps its exact value, so a yaw stays a pure yaw. */
    private static double nearest(double present, double angle) {
        double turn = turn(present, angle);
        if (Double.isNaN(turn)) {
            return angle;
        }
        return Math.abs(turn) < NOISE / 4 ? present : present + turn;
    }
}
