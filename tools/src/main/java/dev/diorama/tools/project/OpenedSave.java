package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.Facades;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.saving.SaveFolder;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.updates.LevelUpdate;
import dev.diorama.problem.Problem;
import dev.diorama.scene.LevelEdit;
import dev.diorama.scene.SceneManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A save game, loaded as the project's game would load it today. The caller closes it.
 *
 * @param remembered the names of the scenes that it remembers
 * @param edits what it takes up from the project's files, in remembered scenes too
 */
public record OpenedSave(
        SceneManager scenes, JsonNode header, List<String> remembered, List<LevelEdit> edits, List<Problem> findings)
        implements AutoCloseable {

    /** Throws what the game's load would fail with. */
    static OpenedSave of(Project project, Path file) {
        LoadFindings findings = new LoadFindings();
        SceneManager scenes = project.newManager(findings);
        try {
            List<LevelEdit> edits = new ArrayList<>(
                    scenes.await(scenes.saveGames(file).loadFile(file)).edits());
            SnapshotFile save = SaveFolder.read(file);
            Map<String, Set<String>> taken = Origins.in(save).takenByScene();
            ProjectContext context = Facades.inside(scenes);
            SceneReader reader = SceneReader.scratch(new PrefabLibrary(context, findings));
            List<String> remembered = new ArrayList<>();
            for (SnapshotFile.Part memory : save.parts()) {
                if (SnapshotParts.isRemembered(memory) && !scenes.isLoaded(memory.text("guid"))) {
                    LevelUpdate.Request request = LevelUpdate.Request.of(context.manifest(), save, memory, taken, true);
                    LevelUpdate update = LevelUpdate.of(context, request, findings);
                    remembered.add(SceneAddress.nameOf(request.path()));
                    StagedScene read = reader.read(update.part().source(request.path(), update.file()));
                    edits.addAll(update.withPrefabAdditions(request, read).edits());
                    Set<Guid> removed = update.removed();
                    read.checkAgainst(read.storage(), target -> !removed.contains(target));
                    read.findings.list().forEach(findings::report);
                }
            }
            boolean knowsTraits = project.schema().hasGameTraits();
            return new OpenedSave(
                    scenes,
                    save.header(),
                    remembered,
                    edits,
                    findings.list().stream()
                            .filter(problem -> knowsTraits || !problem.code().equals("unknown-trait"))
                            .toList());
        } catch (RuntimeException refusal) {
            scenes.close();
            throw refusal;
        }
    }

    @Override
    public void close() {
        scenes.close();
    }
}
