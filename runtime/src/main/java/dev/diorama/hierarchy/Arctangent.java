package dev.diorama.hierarchy;

/** {@link Math#atan2} to within 1e-7 of a radian, or a float's rounding. The JDK's takes longer than all else that a sprite needs in a frame. */
final class Arctangent {
    private Arctangent() {}

    static float of(float y, float x) {
        if (y == 0 && x > 0) {
            return y;
        }
        float across = Math.abs(x);
        float up = Math.abs(y);
        // The tangent of the angle from the diagonal. It needs no branch, which angles all round would mispredict.
        double t = ((double) up - across) / ((double) up + across);
        if (!(up + across < Float.POSITIVE_INFINITY) || up + across == 0) {
            return (float) Math.atan2(y, x);
        }
        // Abramowitz and Stegun's 4.4.49, which is within 2e-8 from -1 to 1.
        double s = t * t;
        double q = s * s;
        double low = (1 - 0.3333314528 * s) + q * (0.1999355085 - 0.1420889944 * s);
        double high = (0.1065626393 - 0.0752896400 * s) + q * (0.0429096138 - 0.0161657367 * s + 0.0028662257 * q);
        double fromYAxis = Math.PI / 4 - t * (low + q * q * high);
        return Math.copySign((float) (Math.PI / 2 - Math.copySign(fromYAxis, x)), y);
    }
}
