package dev.diorama.tools.cli;

import dev.diorama.problem.Problem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.project.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A command that loads scenes through the real runtime. */
abstract class WorldCommand extends ProjectCommand {
    private static final Set<String> SCHEMA_CODES = Set.of("unknown-trait", "unknown-field", "wrong-type");

    /** What to do once the last scene is in. */
    interface Work {
        void run(SceneManager scenes, Root project, List<Problem> warnings);
    }

    final int afterLoading(List<Path> arguments, Work work) {
        Root project = rootFor(arguments.get(0));
        List<String> paths =
                arguments.stream().map(scene -> scenePath(project, scene)).toList();
        Game game = game();
        List<Problem> found = new ArrayList<>();
        try (SceneManager scenes = game.scenes(project, found::add)) {
            for (String path : paths) {
                try (ProgressLine line = new ProgressLine(err())) {
                    LoadOptions options =
                            LoadOptions.defaults().onProgress((done, total) -> line.step(path, done, total));
                    within(project, () -> scenes.loadNow(path, options));
                }
                if (game.hasExportedSchema()) {
                    judgeBySchema(game, project, scenes, found);
                }
            }
            work.run(scenes, project, found.stream().map(project::shown).toList());
        }
        return Diorama.FINE;
    }

    /** A world keeps a trait whose class it lacks as unknown data, so only the schema can say what is wrong with it. */
    private static void judgeBySchema(Game game, Root project, SceneManager scenes, List<Problem> found) {
        List<String> paths = scenes.loadedScenes().stream().map(Scene::path).toList();
        List<Problem> judged = game.files(project).validate(paths, Progress.NONE).problems().stream()
                .filter(problem -> SCHEMA_CODES.contains(problem.code()))
                .toList();
        found.removeIf(problem -> SCHEMA_CODES.contains(problem.code()));
        found.addAll(judged);
    }
}
