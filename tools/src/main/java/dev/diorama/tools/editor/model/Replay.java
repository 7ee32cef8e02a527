package dev.diorama.tools.editor.model;

import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.History;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.World;
import java.util.Map;
import java.util.function.Consumer;

/** Takes a tab's steps back, and does them again, whatever has happened to the files since. */
record Replay(Workspace workspace, Schema schema, Consumer<Change> mirror) {
    boolean undo() {
        History history = workspace.document.history;
        Change change = history.toUndo();
        if (change == null) {
            return false;
        }
        if (!hasItsScenes(change)) {
            history.skipUndo();
            throw Refusals.edit("That step belongs to a scene that this one no longer loads, so it was skipped.");
        }
        run(change, history::markUndone);
        return true;
    }

    boolean redo() {
        History history = workspace.document.history;
        Change change = history.toRedo();
        if (change == null) {
            return false;
        }
        if (!hasItsScenes(change)) {
            throw Refusals.edit("That step belongs to a scene that this one no longer loads.");
        }
        for (Change.Rewrite file : change.files()) {
            // Without the write, the overrides that went into the file would be nowhere.
            if (!workspace.files.disk.hashOf(file.path()).equals(Disk.hash(file.before()))) {
                throw Refusals.changedOnDisk(file.path());
            }
        }
        run(change, history::markRedone);
        return true;
    }

    private boolean hasItsScenes(Change change) {
        return change.scenes().stream().allMatch(key -> workspace.document.sceneOf(key).isInWorld);
    }

    /** A step holds instances as their prefabs then made them, so it runs on those, and today's are brought back after. */
    private void run(Change change, Runnable mark) {
        Map<String, byte[]> then = change.prefabsAtStart();
        boolean goesBack = change.hasMembers() && InstanceRefresh.differ(then, workspace.prefabs());
        if (goesBack) {
            refresh(then);
        }
        try {
            workspace.apply(change);
            workspace.note(change);
            mark.run();
            mirror.accept(change);
        } finally {
            if (goesBack || !change.files().isEmpty()) {
                refresh(Map.of());
            }
        }
    }

    /** Makes the instances what their prefabs say, with some of those as they once were. */
    void refresh(Map<String, byte[]> prefabs) {
        mirror.accept(new Transaction(workspace, schema).run(tx -> InstanceRefresh.run(tx, World.NONE, prefabs)));
    }
}
