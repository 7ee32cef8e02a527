package dev.diorama.tools.editor.model;

import java.util.function.Consumer;

/**
 * One undoable edit. {@link TraitCommands}, {@link EntityCommands}, {@link PrefabCommands} and {@link SceneCommands} make
 * them. Entities go by guid and scenes by path, where the empty path is the tab's own scene.
 */
public final class Command {
    final String label;
    final String gesture;
    final Consumer<Transaction> body;

    Command(String label, Consumer<Transaction> body) {
        this(label, "", body);
    }

    private Command(String label, String gesture, Consumer<Transaction> body) {
        this.label = label;
        this.gesture = gesture;
        this.body = body;
    }

    /** This command as part of a drag: consecutive commands of one gesture are one step of the history. */
    public Command during(String gestureId) {
        return new Command(label, gestureId, body);
    }

    @Override
    public String toString() {
        return label;
    }
}
