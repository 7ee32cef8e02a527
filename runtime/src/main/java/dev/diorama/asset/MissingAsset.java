package dev.diorama.asset;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An asset that could not be had.
 *
 * @param message the cause and the fix
 * @param cause what the loader threw, if it did
 */
public record MissingAsset(
        String kind,
        String reference,
        Reason reason,
        String message,
        @Nullable Throwable cause) implements Serializable {
    /** How far the load came. */
    public enum Reason {
        /** The reference names no file. */
        UNRESOLVED,
        /** The file could not be read, or its loader threw. */
        FAILED
    }

    /** This as a warning about the file that wanted the asset. */
    public Problem problem(Place place) {
        return Problem.warning(
                reason == Reason.UNRESOLVED ? "unresolved-asset" : "asset-failed",
                place,
                "The " + kind + " \"" + reference + "\" is missing. " + message);
    }
}
