package dev.diorama.scene;

import java.util.Locale;

/**
 * One way in which a scene's file has changed since a saved or remembered scene was loaded from it, and what came of it.
 *
 * @param scene the scene's name
 * @param entity the entity's guid
 * @param name the entity's name
 * @param part a trait such as {@code Door}, a field such as {@code Door.locked}, or {@code parent}; empty for the whole
 *     entity
 */
public record LevelEdit(Kind kind, String scene, String entity, String name, String part) {
    /** What came of an edit. */
    public enum Kind {
        /** The entity or trait is new in the file, and has appeared. */
        ADDED,
        /** The entity or trait is no longer in the file, and has gone. */
        REMOVED,
        /** Play had left it alone, and it follows the file. */
        CHANGED,
        /** Play had changed it too, or taken it away, and it stays as played. */
        LOST
    }

    @Override
    public String toString() {
        return scene + ": "
                + (kind == Kind.LOST ? "lost the edit to" : kind.name().toLowerCase(Locale.ROOT)) + " "
                + (part.isEmpty() ? "" : part + " of ")
                + (name.isEmpty() || name.equals(entity) ? entity : name + " (" + entity + ")");
    }
}
