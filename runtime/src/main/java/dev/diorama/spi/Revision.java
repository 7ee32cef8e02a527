package dev.diorama.spi;

import org.jspecify.annotations.Nullable;

/**
 * Counts a world's structural changes. What was found to hold at one count holds until the next, which spares loops and
 * cursors their checks. For generated code.
 */
public final class Revision {
    /** Only the world changes it. */
    public long count;

    /** The name of the innermost open loop that forbids such changes. */
    public @Nullable String frozenBy;

    /** Counts a change that is about to be made, or refuses it. */
    public void beginChange() {
        if (frozenBy != null) {
            throw refusal();
        }
        count++;
    }

    private IllegalStateException refusal() {
        return new IllegalStateException(frozenBy + " changes the world's structure inside its loop. Add a World"
                + " parameter to that method, or wrap the change in World.defer.");
    }
}
