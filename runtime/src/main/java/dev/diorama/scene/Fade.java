package dev.diorama.scene;

/**
 * A transition through a solid colour. Diorama keeps its time; the game draws the {@link Overlay}.
 *
 * @param seconds the whole fade, half out and half in. A slow load holds it in the middle.
 * @param rgb the colour, as 0xRRGGBB
 * @param onStart runs when the fade begins
 * @param onComplete runs when it has cleared over the new scene, and not if the load failed
 */
public record Fade(float seconds, int rgb, Runnable onStart, Runnable onComplete) {
    /** Refuses a length that is negative or no number. */
    public Fade {
        if (!(seconds >= 0) || Float.isInfinite(seconds)) {
            throw new IllegalArgumentException("A fade cannot last " + seconds + " seconds.");
        }
    }

    /** Through black, in 0.3 seconds. */
    public static Fade black() {
        return new Fade(0.3f, 0, () -> {}, () -> {});
    }

    /** With another length. */
    public Fade lasting(float newSeconds) {
        return new Fade(newSeconds, rgb, onStart, onComplete);
    }

    /** Through another colour. */
    public Fade through(int newRgb) {
        return new Fade(seconds, newRgb, onStart, onComplete);
    }

    /** With a callback for its start. */
    public Fade onStart(Runnable callback) {
        return new Fade(seconds, rgb, callback, onComplete);
    }

    /** With a callback for its end. */
    public Fade onComplete(Runnable callback) {
        return new Fade(seconds, rgb, onStart, callback);
    }
}
