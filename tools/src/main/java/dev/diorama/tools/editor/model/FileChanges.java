package dev.diorama.tools.editor.model;

import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.history.Change;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.World;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps a tab in step with files that others change. A scene with unsaved edits, or whose file is broken, stays. */
final class FileChanges {
    private FileChanges() {}

    /** {@code mirror} gets what changed prefabs did to the tab's instances. */
    static void follow(Document document, Schema schema, Set<String> paths, Consumer<Change> mirror) {
        for (String path : paths) {
            try {
                if (AssetPaths.isScene(path)) {
                    followScene(document, path);
                } else if (AssetPaths.isPrefab(path)) {
                    mirror.accept(new Transaction(document, schema).run(tx -> InstanceRefresh.run(tx, World.NONE)));
                    document.staleFiles.remove(path);
                }
            } catch (ProblemException broken) {
                document.staleFiles.put(path, broken.problem());
            }
        }
    }

    private static void followScene(Document document, String path) {
        String known = document.diskHashes.get(path);
        if (known == null) {
            // It may be a base or a subscene that was missing.
            document.compose(List.of());
            document.staleFiles.remove(path);
        } else if (known.equals(document.disk.hashOf(path))) {
            document.staleFiles.remove(path);
        } else if (document.isDirty(path) || (document.untitled && path.equals(document.path))) {
            document.staleFiles.put(
                    path,
                    Problem.warning(
                            "changed-on-disk",
                            Place.of(path),
                            "The file has changed on disk, and the scene has unsaved edits."));
        } else {
            document.reread(List.of(path));
        }
    }
}
