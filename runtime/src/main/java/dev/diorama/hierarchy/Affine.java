package dev.diorama.hierarchy;

import org.joml.Matrix4f;

/** Arithmetic on 3 x 4 matrices kept in float arrays. It avoids {@code Math.fma}, which some CPUs emulate slowly. */
final class Affine {
    private Affine() {}

    /** Writes {@code a * b}. The output may be where {@code a} is, but not where {@code b} is. */
    static void multiply(float[] a, int i, float[] b, int j, float[] out, int k) {
        if (isFlat(b, j) && isFlat(a, i)) {
            multiplyFlat(a, i, b, j, out, k);
        } else {
            multiplyTurned(a, i, b, j, out, k);
        }
    }

    /** Whether it keeps the XY plane and the Z axis apart, as everything in a 2D game does. */
    private static boolean isFlat(float[] m, int i) {
        return m[i + 7] == 0 && m[i + 2] == 0 && m[i + 5] == 0 && m[i + 6] == 0;
    }

    private static void multiplyFlat(float[] a, int i, float[] b, int j, float[] out, int k) {
        float a0 = a[i];
        float a1 = a[i + 1];
        float a3 = a[i + 3];
        float a4 = a[i + 4];
        float a8 = a[i + 8];
        float b0 = b[j];
        float b1 = b[j + 1];
        float b3 = b[j + 3];
        float b4 = b[j + 4];
        float x = a0 * b[j + 9] + a3 * b[j + 10] + a[i + 9];
        float y = a1 * b[j + 9] + a4 * b[j + 10] + a[i + 10];
        float z = a8 * b[j + 11] + a[i + 11];
        out[k + 8] = a8 * b[j + 8];
        out[k + 11] = z;
        out[k] = a0 * b0 + a3 * b1;
        out[k + 1] = a1 * b0 + a4 * b1;
        out[k + 2] = 0;
        out[k + 3] = a0 * b3 + a3 * b4;
        out[k + 4] = a1 * b3 + a4 * b4;
        out[k + 5] = 0;
        out[k + 6] = 0;
        out[k + 7] = 0;
        out[k + 9] = x;
        out[k + 10] = y;
    }

    private static void multiplyTurned(float[] a, int i, float[] b, int j, float[] out, int k) {
        float a0 = a[i];
        float a1 = a[i + 1];
        float a2 = a[i + 2];
        float a3 = a[i + 3];
        float a4 = a[i + 4];
        float a5 = a[i + 5];
        float a6 = a[i + 6];
        float a7 = a[i + 7];
        float a8 = a[i + 8];
        float x = b[j];
        float y = b[j + 1];
        float z = b[j + 2];
        out[k] = a0 * x + a3 * y + a6 * z;
        out[k + 1] = a1 * x + a4 * y + a7 * z;
        out[k + 2] = a2 * x + a5 * y + a8 * z;
        x = b[j + 3];
        y = b[j + 4];
        z = b[j + 5];
        out[k + 3] = a0 * x + a3 * y + a6 * z;
        out[k + 4] = a1 * x + a4 * y + a7 * z;
        out[k + 5] = a2 * x + a5 * y + a8 * z;
        x = b[j + 6];
        y = b[j + 7];
        z = b[j + 8];
        out[k + 6] = a0 * x + a3 * y + a6 * z;
        out[k + 7] = a1 * x + a4 * y + a7 * z;
        out[k + 8] = a2 * x + a5 * y + a8 * z;
        x = b[j + 9];
        y = b[j + 10];
        z = b[j + 11];
        out[k + 9] = a0 * x + a3 * y + a6 * z + a[i + 9];
        out[k + 10] = a1 * x + a4 * y + a7 * z + a[i + 10];
        out[k + 11] = a2 * x + a5 * y + a8 * z + a[i + 11];
    }

    static Matrix4f toMatrix(float[] m, int i, Matrix4f dest) {
        return dest.set(
                m[i], m[i + 1], m[i + 2], 0, m[i + 3], m[i + 4], m[i + 5], 0, m[i + 6], m[i + 7], m[i + 8], 0, m[i + 9],
                m[i + 10], m[i + 11], 1);
    }
}
