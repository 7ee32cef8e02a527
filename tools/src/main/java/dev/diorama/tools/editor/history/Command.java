package dev.diorama.tools.editor.history;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One undoable edit. Entities go by guid and scenes by path, where the empty path is the tab's own scene.
 */
public record Command(String label, String gesture, Consumer<Transaction> body) {
    public Command(String label, Consumer<Transaction> body) {
        this(label, "", body);
    }

    /** A command for each of some entities, as one step with the first one's label. */
    public static Command forEach(List<String> guids, Function<String, Command> command) {
        List<Command> all = guids.stream().map(command).toList();
        return new Command(all.isEmpty() ? "" : all.get(0).label, tx -> all.forEach(each -> each.body.accept(tx)));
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
