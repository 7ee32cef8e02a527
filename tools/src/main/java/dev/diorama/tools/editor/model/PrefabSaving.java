package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.prefab.PrefabWriter;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.model.SaveResult.Outcome;
import dev.diorama.tools.schema.Schema;
import java.util.List;
import java.util.Objects;

/** Writes the prefab that the shown tab is for. */
record PrefabSaving(Workspace workspace, Schema schema) {
    /** Called before each edit: one to a clean tab starts from the prefab as it is now. */
    void noteStart() {
        OpenScene own = workspace.document.own;
        if (own.isStage() && !own.dirt.isDirty()) {
            own.diskHash = Disk.hash(held());
        }
    }

    private byte[] held() {
        return Objects.requireNonNull(workspace.prefabs().get(workspace.stagedPrefab()));
    }

    /** Empty if there is nothing to save. */
    List<SaveResult> save(Consent consent) {
        OpenScene stage = workspace.document.own;
        String path = stage.prefab;
        boolean exists = workspace.files.disk.exists(path);
        if (exists && !stage.dirt.isDirty()) {
            return List.of();
        }
        if (exists
                && !stage.diskHash.equals(Disk.hash(held()))
                && !consent.overwrite().contains(path)) {
            return List.of(
                    new SaveResult(path, Outcome.CONFLICT, "The prefab has changed since you began to edit it."));
        }
        if (exists && !consent.reformat().contains(path) && !isInWrittenForm(path)) {
            return List.of(SaveResult.handwritten(path));
        }
        workspace.note(new Transaction(workspace, schema)
                .run(PrefabCommands.saveStaged().body()));
        // The steps were overrides of a prefab that is no more.
        workspace.document.history.clear();
        stage.dirt.advance();
        stage.dirt.markSaved();
        workspace.files.notices.remove(path);
        return List.of(new SaveResult(path, Outcome.SAVED, ""));
    }

    private boolean isInWrittenForm(String path) {
        ProjectContext project = Facades.inside(workspace.scenes);
        String id = new PrefabLibrary(project, new LoadFindings()).at(path).guid();
        ObjectNode scene = JsonTrees.object().put("version", SceneFormat.VERSION);
        scene.putArray("entities").addObject().put("prefab", id).put("guid", id);
        StagedScene untouched = workspace.tryOut(workspace.document.own.path, JsonTrees.print(scene));
        long root = untouched.storage().guids.find(Guid.of(id));
        ObjectNode written =
                PrefabWriter.over(untouched.storage(), project, root, path).write(path, untouched.document);
        return Saving.comparable(held()).equals(Saving.comparable(JsonTrees.print(written)));
    }
}
