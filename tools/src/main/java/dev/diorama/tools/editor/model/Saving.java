package dev.diorama.tools.editor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.history.SceneParts;
import dev.diorama.tools.editor.model.SaveResult.Outcome;
import dev.diorama.tools.live.SceneLock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Writes the shown tab's scenes to their files. */
final class Saving {
    /** These follow other files, so they may differ from what a save writes in a file that nobody has typed in. */
    private static final Pattern DERIVED =
            Pattern.compile("(?ms)^  \"(resources|prefabHashes)\": (\\[]|[\\[{]$.*?^  [\\]}]),?\n");

    private final Workspace workspace;
    private final OpenFiles files;
    private final Disk disk;

    Saving(Workspace workspace) {
        this.workspace = workspace;
        this.files = workspace.files;
        this.disk = files.disk;
    }

    /** The tab's scenes that no file holds as they are, and those of other tabs that entities have moved to or from. */
    List<OpenScene> unsaved() {
        return files.moves.gainersFirst(files.moves.withPartners(workspace.document.scenes.stream()
                .filter(scene -> files.isDirty(scene) || scene.untitled)
                .toList()));
    }

    /** Writes nothing while there is something to ask about any of the files. */
    List<SaveResult> all(Consent consent) {
        Map<String, SaveResult> results = new LinkedHashMap<>();
        List<OpenScene> scenes = unsaved();
        scenes.forEach(scene ->
                results.put(scene.path, new SaveResult(scene.path, Outcome.SKIPPED, "Another file was not saved.")));
        List<Function<OpenScene, SaveResult>> passes =
                List.of(scene -> check(scene, consent), scene -> write(scene, consent));
        for (Function<OpenScene, SaveResult> pass : passes) {
            for (OpenScene scene : scenes) {
                SaveResult result = attempt(scene, pass);
                results.put(scene.path, result.outcome() == Outcome.SKIPPED ? results.get(scene.path) : result);
                if (result.outcome() != Outcome.SAVED && result.outcome() != Outcome.SKIPPED) {
                    return List.copyOf(results.values());
                }
            }
        }
        return List.copyOf(results.values());
    }

    private static SaveResult attempt(OpenScene scene, Function<OpenScene, SaveResult> pass) {
        try {
            return pass.apply(scene);
        } catch (ProblemException refusal) {
            return new SaveResult(scene.path, Outcome.FAILED, refusal.problem().message());
        }
    }

    /** Skipped, if nothing stands in the way. */
    private SaveResult check(OpenScene scene, Consent consent) {
        String path = scene.path;
        if (scene.untitled) {
            return new SaveResult(path, Outcome.UNTITLED, "The scene has no name yet.");
        }
        disk.file(path);
        String onDisk = disk.hashOf(path);
        String moved = onDisk.equals(Disk.ABSENT) ? files.movedTo(path) : null;
        if (moved != null) {
            return new SaveResult(
                    path, Outcome.FAILED, "The file has moved to " + moved + ", and two may not share an id.");
        }
        if (!onDisk.equals(Disk.ABSENT)
                && !onDisk.equals(scene.diskHash)
                && !consent.overwrite().contains(path)) {
            return new SaveResult(
                    path,
                    Outcome.CONFLICT,
                    Refusals.changedOnDisk(path).problem().message());
        }
        if (onDisk.equals(scene.diskHash) && !consent.reformat().contains(path) && !isInWrittenForm(scene)) {
            return SaveResult.handwritten(path);
        }
        return new SaveResult(path, Outcome.SKIPPED, "");
    }

    private boolean isInWrittenForm(OpenScene scene) {
        if (!scene.isAsWritten && !scene.diskHash.equals(Disk.ABSENT)) {
            byte[] file = disk.read(scene.path);
            StagedScene read = workspace.tryOut(scene.path, file);
            byte[] written = new SceneWriter(
                            read.storage(), Facades.inside(workspace.scenes).migrations())
                    .toBytes(read.document);
            scene.isAsWritten = comparable(file).equals(comparable(written));
            return scene.isAsWritten;
        }
        return true;
    }

    /** Git may be what gave the file its line endings. */
    static String comparable(byte[] content) {
        return DERIVED.matcher(new String(content, UTF_8).replace("\r\n", "\n")).replaceAll("");
    }

    private SaveResult write(OpenScene scene, Consent consent) {
        byte[] content = scene.isInWorld ? workspace.scenes.toJson(workspace.scenes.scene(scene.path)) : scene.content;
        // In turn, or a mutation could land between the look at the file and the write.
        return SceneLock.holding(disk.file(scene.path), () -> {
            SaveResult objection = check(scene, consent);
            if (objection.outcome() != Outcome.SKIPPED) {
                return objection;
            }
            disk.write(scene.path, content);
            scene.markWritten(content);
            files.moves.saved(scene);
            files.notices.remove(scene.path);
            return new SaveResult(scene.path, Outcome.SAVED, "");
        });
    }

    /** Writes the tab's own scene to a path, and goes on with that. Other tabs that have the scene keep it. */
    void as(String path, boolean overwrite) {
        Document document = workspace.document;
        OpenScene own = document.own;
        requireFitToCopy(own, path);
        byte[] content = SceneLock.holding(disk.file(path), () -> {
            if (!overwrite && disk.exists(path)) {
                throw Refusals.exists(path);
            }
            byte[] copy = withIdFor(own, path);
            disk.write(path, copy);
            return copy;
        });

        workspace.shelve(workspace.primary());
        if (own.untitled || own.path.equals(path)) {
            files.move(own, path);
            own.untitled = false;
        } else {
            document.scenes.remove(own);
            document.own = files.add(own.copyAt(path));
            document.scenes.add(document.own);
        }
        document.own.markWritten(content);
        files.moves.saved(document.own);
        workspace.compose();
    }

    private void requireFitToCopy(OpenScene own, String path) {
        if (own.isStage()) {
            throw Refusals.edit("This tab holds a prefab. To copy it, place an instance and make a prefab of that.");
        }
        // The original would be left with one half of the move. An untitled scene leaves no original.
        if (!own.untitled && files.moves.involves(own)) {
            throw files.moves.refusal(own);
        }
        if (!path.equals(own.path)) {
            if (new SceneParts(workspace).below(own.path, true).contains(path)) {
                throw Refusals.edit(path + " is a base or a subscene of this scene. Choose another name.");
            }
            if (files.at(path) != null) {
                throw Refusals.edit(path + " is open in the editor. Choose another name.");
            }
        }
        Problem refusal = workspace.documentOf(own).rewriteRefusal();
        if (refusal != null) {
            throw new ProblemException(refusal, null);
        }
    }

    /** Two files may not share an id, so a copy gets a new one; a scene that is replaced keeps the one that others name. */
    private byte[] withIdFor(OpenScene own, String path) {
        SceneDocument scene = workspace.documentOf(own);
        String replaced = workspace.scenes.assets().manifest().guidOf(path);
        ObjectNode header = scene.header;
        scene.setHeader(
                "id",
                TextNode.valueOf(replaced != null ? replaced : UUID.randomUUID().toString()));
        try {
            return workspace.scenes.toJson(workspace.primary());
        } finally {
            scene.header = header;
        }
    }
}
