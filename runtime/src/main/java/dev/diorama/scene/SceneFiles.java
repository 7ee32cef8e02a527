package dev.diorama.scene;

import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.world.Signal;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a project's files, each one whole or not at all. */
final class SceneFiles {
    final Signal<Path> saved;

    private final SceneContext context;

    SceneFiles(SceneContext context) {
        this.context = context;
        this.saved = new Signal<>(context.world);
    }

    Path fileOf(String path) {
        Path file = context.project.manifest().source().file(path);
        if (file == null) {
            throw new ProblemException(
                    "unwritable-file",
                    Place.of(path),
                    "The project is not a folder, so it cannot be written to. Give a file to save to, or use save games.");
        }
        return file;
    }

    void save(Scene scene, Path file) {
        scene.requireLoaded();
        Problem refusal = scene.document.rewriteRefusal();
        if (refusal != null) {
            throw new ProblemException(refusal, null);
        }
        write(file, out -> writer().write(scene.document, out));
    }

    SceneWriter writer() {
        return new SceneWriter(context.storage, context.project.migrations(), context.foregroundPool);
    }

    void write(Path file, AtomicFiles.Body body) {
        try {
            AtomicFiles.write(file, body);
        } catch (IOException failure) {
            throw Json.unwritable(file.toString(), failure);
        }
        saved.emit(file);
    }
}
