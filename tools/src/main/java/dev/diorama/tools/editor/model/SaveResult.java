package dev.diorama.tools.editor.model;

/**
 * What Save All did with one file.
 *
 * @param message why it was not saved; empty if it was
 */
public record SaveResult(String path, Outcome outcome, String message) {
    /** How saving one file ended. */
    public enum Outcome {
        /** It was written. */
        SAVED,
        /** It has changed on disk, and was left alone. */
        CONFLICT,
        /** Saving would change its layout throughout, so it was left alone. */
        HANDWRITTEN,
        /** It is a new scene, which Save As must name first. */
        UNTITLED,
        /** The write was refused. */
        FAILED,
        /** Another file was not saved, so this one was not tried. */
        SKIPPED
    }

    static SaveResult handwritten(String path) {
        return new SaveResult(path, Outcome.HANDWRITTEN, "The file is not in the form that Diorama writes.");
    }
}
