package dev.diorama.hierarchy;

import dev.diorama.core.TransformTrait;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.sets.Bits;

/**
 * Turns transforms into local matrices. Sines and cosines come from polynomials in a batch, which the JIT vectorises
 * and which give the same bits on every machine. Rows that turn about Z alone, or not at all, skip what they do not
 * need. Each thread needs its own.
 */
final class LocalMatrices {
    private static final double TURN = 2 * Math.PI;
    /** Past this, subtracting whole turns in doubles is no longer accurate. */
    private static final float HUGE_ANGLE = 1e9f;

    private final int[] rows;
    private final int[] flatRows;
    private final float[] halfAngles;
    private final float[] halfSines;
    private final float[] halfCosines;

    LocalMatrices(int capacity) {
        rows = new int[capacity];
        flatRows = new int[capacity];
        halfAngles = new float[3 * capacity];
        halfSines = new float[3 * capacity];
        halfCosines = new float[3 * capacity];
    }

    /** Computes every dirty row of a page, which for one that has no frame is its world matrix. */
    void computePage(Page page, int transform) {
        PosePage poses = PosePage.of(page);
        if (!poses.anyDirty) {
            return;
        }
        TransformTrait.Storage columns = (TransformTrait.Storage) page.columnsFor(transform);
        int count = 0;
        int flat = 0;
        for (int word = 0; word < Page.WORDS; word++) {
            for (long bits = poses.dirty[word] & page.present(transform, word); bits != 0; bits &= bits - 1) {
                int row = Bits.lowest(word, bits);
                if (columns.rx[row] != 0 || columns.ry[row] != 0) {
                    rows[count] = row;
                    gather(columns, row, count++);
                } else if (columns.rz[row] != 0) {
                    flatRows[flat++] = row;
                } else {
                    composeFlat(columns, row, 0, 1, poses.ownMatrices(row), row * PosePage.FLOATS);
                }
            }
        }
        finishTurned(columns, poses, count);
        finishFlat(columns, poses, flat);
    }

    private void finishTurned(TransformTrait.Storage columns, PosePage poses, int count) {
        evaluate(3 * count);
        for (int at = 0; at < count; at++) {
            compose(columns, rows[at], at, poses.ownMatrices(rows[at]), rows[at] * PosePage.FLOATS);
        }
    }

    private void finishFlat(TransformTrait.Storage columns, PosePage poses, int count) {
        for (int at = 0; at < count; at++) {
            halfAngles[at] = half(columns.rz[flatRows[at]]);
        }
        evaluate(count);
        for (int at = 0; at < count; at++) {
            int row = flatRows[at];
            composeFlat(columns, row, sine(at), cosine(at), poses.ownMatrices(row), row * PosePage.FLOATS);
        }
    }

    /** Computes one row into the start of {@code out}. */
    void computeRow(Page page, int transform, int row, float[] out) {
        TransformTrait.Storage columns = (TransformTrait.Storage) page.columnsFor(transform);
        gather(columns, row, 0);
        evaluate(3);
        if (columns.rx[row] != 0 || columns.ry[row] != 0) {
            compose(columns, row, 0, out, 0);
        } else {
            composeFlat(columns, row, columns.rz[row] == 0 ? 0 : sine(2), cosine(2), out, 0);
        }
    }

    private void gather(TransformTrait.Storage columns, int row, int at) {
        halfAngles[3 * at] = half(columns.rx[row]);
        halfAngles[3 * at + 1] = half(columns.ry[row]);
        halfAngles[3 * at + 2] = half(columns.rz[row]);
    }

    /** Half of the angle after whole turns are taken out, so within a quarter turn of zero. */
    private static float half(float angle) {
        if (Math.abs(angle) > HUGE_ANGLE) {
            return (float) (StrictMath.atan2(StrictMath.sin(angle), StrictMath.cos(angle)) / 2);
        }
        return (float) (angle - Math.rint(angle * (1 / TURN)) * TURN) * 0.5f;
    }

    private void evaluate(int count) {
        float[] angles = halfAngles;
        float[] sines = halfSines;
        float[] cosines = halfCosines;
        // Taylor series, in two loops because the JIT vectorises only short bodies.
        for (int at = 0; at < count; at++) {
            float x = angles[at];
            float s = x * x;
            sines[at] = x
                    + x * s * (-1f / 6 + s * (1f / 120 + s * (-1f / 5040 + s * (1f / 362880 + s * (-1f / 39916800)))));
        }
        for (int at = 0; at < count; at++) {
            float s = angles[at] * angles[at];
            float tail = 1f / 40320 + s * (-1f / 3628800 + s * (1f / 479001600));
            cosines[at] = 1 + s * (-0.5f + s * (1f / 24 + s * (-1f / 720 + s * tail)));
        }
    }

    private void compose(TransformTrait.Storage columns, int row, int at, float[] out, int to) {
        float sinX = sine(3 * at);
        float cosX = cosine(3 * at);
        float sinY = sine(3 * at + 1);
        float cosY = cosine(3 * at + 1);
        float sinZ = sine(3 * at + 2);
        float cosZ = cosine(3 * at + 2);
        float sx = columns.sx[row];
        float sy = columns.sy[row];
        float sz = columns.sz[row];
        out[to] = cosY * cosZ * sx;
        out[to + 1] = (cosX * sinZ + sinX * sinY * cosZ) * sx;
        out[to + 2] = (sinX * sinZ - cosX * sinY * cosZ) * sx;
        out[to + 3] = (0 - cosY * sinZ) * sy;
        out[to + 4] = (cosX * cosZ - sinX * sinY * sinZ) * sy;
        out[to + 5] = (sinX * cosZ + cosX * sinY * sinZ) * sy;
        out[to + 6] = sinY * sz;
        out[to + 7] = (0 - sinX * cosY) * sz;
        out[to + 8] = cosX * cosY * sz;
        out[to + 9] = columns.x[row];
        out[to + 10] = columns.y[row];
        out[to + 11] = columns.z[row];
    }

    private static void composeFlat(
            TransformTrait.Storage columns, int row, float sin, float cos, float[] out, int to) {
        float sx = columns.sx[row];
        float sy = columns.sy[row];
        float sz = columns.sz[row];
        float x = columns.x[row];
        float y = columns.y[row];
        // The last first, so that one bounds check covers the rest.
        out[to + 11] = columns.z[row];
        out[to] = cos * sx;
        out[to + 1] = sin * sx;
        out[to + 2] = 0;
        out[to + 3] = (0 - sin) * sy;
        out[to + 4] = cos * sy;
        out[to + 5] = 0;
        out[to + 6] = 0;
        out[to + 7] = 0;
        out[to + 8] = sz;
        out[to + 9] = x;
        out[to + 10] = y;
    }

    private float sine(int at) {
        return 2 * halfSines[at] * halfCosines[at];
    }

    private float cosine(int at) {
        return 1 - 2 * halfSines[at] * halfSines[at];
    }
}
