package dev.diorama.core;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Trait;

/**
 * A pose relative to the parent: scale, then rotate (Euler XYZ, right-handed), then translate.
 *
 * @param x position along X
 * @param y position along Y
 * @param z position along Z
 * @param rx rotation about X, in radians
 * @param ry rotation about Y, in radians
 * @param rz rotation about Z, in radians
 * @param sx scale along X
 * @param sy scale along Y
 * @param sz scale along Z
 */
@Trait
public record Transform(
        float x,
        float y,
        float z,
        float rx,
        float ry,
        float rz,
        @Default("1") float sx,
        @Default("1") float sy,
        @Default("1") float sz) {

    /** A position, with no rotation or scaling. */
    public static Transform at(float x, float y, float z) {
        return new Transform(x, y, z, 0, 0, 0, 1, 1, 1);
    }
}
