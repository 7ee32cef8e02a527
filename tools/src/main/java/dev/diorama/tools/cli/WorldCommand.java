package dev.diorama.tools.cli;

import dev.diorama.problem.Problem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command that loads scenes through the real runtime. */
abstract class WorldCommand extends ProjectCommand {

    /** What to do once the last scene is in. */
    interface Work {
        void run(SceneManager scenes, Root project, List<Problem> warnings);
    }

    final int afterLoading(List<Path> arguments, Work work) {
        Root project = rootFor(arguments.get(0));
        List<String> paths =
                arguments.stream().map(scene -> scenePath(project, scene)).toList();

        List<Problem> found = new ArrayList<>();
        try (SceneManager scenes = game().apply(project).newManager(found::add)) {
            for (String path : paths) {
                try (ProgressLine line = new ProgressLine(err())) {
                    LoadOptions options =
                            LoadOptions.defaults().onProgress((done, total) -> line.step(path, done, total));
                    within(project, () -> scenes.loadNow(path, options));
                }
            }
            work.run(scenes, project, found.stream().map(project::shown).toList());
        }
        return Diorama.FINE;
    }
}
