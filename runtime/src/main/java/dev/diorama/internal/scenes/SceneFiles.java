package dev.diorama.internal.scenes;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.snapshot.SceneFileWatch;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.world.Signal;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a project's files, each one whole or not at all. */
public final class SceneFiles {
    public final Signal<Path> saved;

    private final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;

    public SceneFiles(ProjectContext project, SceneList sceneList, Background background) {
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
        this.saved = new Signal<>(sceneList.world);
    }

    public Path fileOf(String path) {
        Path file = project.manifest().source().file(path);
        if (file == null) {
            ImportedSource.of(project.manifest().source()).refuseToWrite(path);
            throw new ProblemException(
                    "unwritable-file",
                    Place.of(path),
                    "The project is not a folder, so it cannot be written to. Give a file to save to, or use save games.");
        }
        return file;
    }

    public void save(LoadedScene scene, Path file) {
        scene.requireLoaded();
        Problem refusal = scene.document.rewriteRefusal();
        if (refusal != null) {
            throw new ProblemException(refusal, null);
        }
        write(file, out -> writer().write(scene.document, out));
        AssetSource source = project.manifest().source();
        Path own = scene.path().isEmpty() ? null : source.file(scene.path());
        if (own != null && own.normalize().equals(file.toAbsolutePath().normalize())) {
            scene.document.baseline = new SceneFileWatch(source, scene.path()).asWritten();
            scene.preloaded = false;
        }
    }

    public byte[] toJson(LoadedScene scene) {
        scene.requireLoaded();
        byte[] json = writer().toBytes(scene.document);
        sceneList.runner.finishing(() -> sceneList.storage.rawHandles.report(sceneList.storage.problems));
        return json;
    }

    private SceneWriter writer() {
        return new SceneWriter(sceneList.storage, project.migrations(), background.foregroundPool);
    }

    public void write(Path file, AtomicFiles.Body body) {
        try {
            AtomicFiles.write(file, body);
        } catch (IOException failure) {
            throw Json.unwritable(file.toString(), failure);
        }
        sceneList.runner.finishing(() -> {
            sceneList.storage.rawHandles.report(sceneList.storage.problems);
            saved.emit(file);
        });
    }
}
