package dev.diorama.tools.editor.history;

import dev.diorama.tools.editor.model.EntityCommands;
import dev.diorama.tools.editor.model.PrefabCommands;
import dev.diorama.tools.editor.model.SceneCommands;
import dev.diorama.tools.editor.model.TraitCommands;
import java.util.function.Consumer;

/**
 * One undoable edit. {@link TraitCommands}, {@link EntityCommands}, {@link PrefabCommands} and {@link SceneCommands} make
 * them. Entities go by guid and scenes by path, where the empty path is the tab's own scene.
 */
public record Command(String label, String gesture, Consumer<Transaction> body) {
    public Command(String label, Consumer<Transaction> body) {
        this(label, "", body);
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
