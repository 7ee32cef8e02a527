package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.History;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.World;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a tab's steps back, and does them again, whatever has happened to the files since. */
final class Replay {
    /** What the last step had to leave as it was; empty if nothing. */
    String remark = "";

    private final Workspace workspace;
    private final Schema schema;
    private final Consumer<Change> mirror;

    Replay(Workspace workspace, Schema schema, Consumer<Change> mirror) {
        this.workspace = workspace;
        this.schema = schema;
        this.mirror = mirror;
    }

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
        run(change.withPaths(this::presentPath), history::markUndone);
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
        change = change.withPaths(this::presentPath);
        String changed = fileChangedSince(change);
        if (changed != null) {
            // Without the write, the overrides that went into the file would be nowhere.
            throw Refusals.changedOnDisk(changed);
        }
        run(change, history::markRedone);
        return true;
    }

    private boolean hasItsScenes(Change change) {
        return change.scenes().stream().allMatch(key -> workspace.document.sceneOf(key).isInWorld);
    }

    /** Where the prefab is today that had some content at a path. */
    private String presentPath(String path, byte[] content) {
        if (Arrays.equals(content, workspace.prefabs().get(path))) {
            return path;
        }
        AssetEntry entry = workspace.scenes.assets().manifest().find(idOf(path, content));
        return entry == null ? path : entry.path();
    }

    private static String idOf(String path, byte[] content) {
        return String.valueOf(SceneHeader.guidAt(unused -> new ByteArrayInputStream(content), path));
    }

    /** A prefab that the step needs and that has been deleted is held again, and so is named as missing. */
    private void holdDeleted(Set<String> ids, Map<String, byte[]> then) {
        then.forEach((path, content) -> {
            if (!Arrays.equals(content, workspace.prefabs().get(path))
                    && ids.contains(idOf(path, content))
                    && workspace.scenes.assets().manifest().find(idOf(path, content)) == null) {
                if (workspace.files.disk.exists(path)) {
                    throw Refusals.edit(
                            "That step needs the prefab that was at " + path + ", and another has taken its place.");
                }
                workspace.files.holdPrefab(path, content);
            }
        });
    }

    /** A step holds instances as their prefabs then made them, so it runs on those, and today's are brought back after. */
    private void run(Change whole, Consumer<Change> mark) {
        Map<String, byte[]> then = whole.prefabsAtStart();
        Set<String> ids = whole.prefabIds();
        holdDeleted(ids, then);
        boolean goesBack = !ids.isEmpty() && InstanceRefresh.differ(then, workspace.prefabs());
        if (goesBack) {
            refresh(then);
        }
        Change change = whole.forWorld(workspace.scenes.world());
        try {
            remark = remarkOn(whole);
            workspace.apply(change);
            workspace.note(change);
            mark.accept(change);
            mirror.accept(change);
        } finally {
            if (goesBack || !change.files().isEmpty()) {
                refresh(Map.of());
            }
        }
    }

    /** The first file that is no longer as a change expects it; null if all are. */
    private @Nullable String fileChangedSince(Change change) {
        for (Change.Rewrite file : change.files()) {
            if (!workspace.files.disk.hashOf(file.path()).equals(Disk.hash(file.before()))) {
                return file.path();
            }
        }
        return null;
    }

    private String remarkOn(Change change) {
        String changed = fileChangedSince(change);
        if (changed != null) {
            return changed + " has changed since that step, so it was left as it is.";
        }
        return change.before().keySet().stream()
                        .allMatch(guid -> workspace.scenes.world().findByGuid(guid) != World.NONE)
                ? ""
                : "An entity of that step has since been deleted or moved, in another tab or on disk, so it was left out.";
    }

    /** Makes the instances what their prefabs say, with some of those as they once were. */
    void refresh(Map<String, byte[]> prefabs) {
        mirror.accept(refreshed(prefabs));
    }

    /** For a game whose instances are still those of earlier prefabs. */
    void mirrorSince(Map<String, byte[]> earlier) {
        refreshed(earlier);
        refresh(Map.of());
    }

    private Change refreshed(Map<String, byte[]> prefabs) {
        return new Transaction(workspace, schema).run(tx -> InstanceRefresh.run(tx, World.NONE, prefabs));
    }
}
