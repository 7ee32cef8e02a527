package dev.diorama.tools.editor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.model.SaveResult.Outcome;
import dev.diorama.tools.live.SceneLock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Writes a tab's scenes to their files. */
final class Saving {
    private Saving() {}

    static List<SaveResult> all(Document document, Set<String> overwrite) {
        List<SaveResult> results = new ArrayList<>();
        boolean stopped = false;
        for (String path : document.unsavedPaths()) {
            SaveResult result = stopped
                    ? new SaveResult(path, Outcome.SKIPPED, "An earlier file was not saved.")
                    : one(document, path, overwrite.contains(path));
            stopped = result.outcome() != Outcome.SAVED;
            results.add(result);
        }
        return results;
    }

    private static SaveResult one(Document document, String path, boolean overwrite) {
        if (document.untitled && path.equals(document.path)) {
            return new SaveResult(path, Outcome.UNTITLED, "The scene has no name yet.");
        }
        try {
            byte[] content = document.content(path);
            // In turn, or a mutation could land between the look at the file and the write.
            return SceneLock.holding(document.disk.file(path), () -> write(document, path, content, overwrite));
        } catch (ProblemException refusal) {
            return new SaveResult(path, Outcome.FAILED, refusal.problem().message());
        }
    }

    private static SaveResult write(Document document, String path, byte[] content, boolean overwrite) {
        String onDisk = document.disk.hashOf(path);
        if (!overwrite && !onDisk.equals(Disk.ABSENT) && !onDisk.equals(document.diskHashes.get(path))) {
            return new SaveResult(
                    path,
                    Outcome.CONFLICT,
                    Refusals.changedOnDisk(path).problem().message());
        }
        document.disk.write(path, content);
        document.markSaved(path, Disk.hash(content));
        return new SaveResult(path, Outcome.SAVED, "");
    }

    /** Two files may not share an id, so a copy gets a new one; a scene that is replaced keeps the one that others name. */
    static void as(Document document, String path, boolean overwrite) {
        if (!overwrite && document.disk.exists(path)) {
            throw new ProblemException("file-exists", Place.of(path), "The file exists, and was not overwritten.");
        }
        SceneDocument scene = LoadedScene.of(document.primary()).document;
        Problem refusal = scene.rewriteRefusal();
        if (refusal != null) {
            throw new ProblemException(refusal, null);
        }
        String replaced = document.scenes.assets().manifest().guidOf(path);
        JsonNode ownId = scene.header("id");
        scene.setHeader(
                "id",
                TextNode.valueOf(replaced != null ? replaced : UUID.randomUUID().toString()));
        try {
            document.disk.write(path, document.content(document.path));
        } finally {
            scene.setHeader("id", ownId.isMissingNode() ? null : ownId);
        }
        document.becomeFile(path);
    }
}
