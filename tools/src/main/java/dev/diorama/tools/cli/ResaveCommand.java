package dev.diorama.tools.cli;

import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.scene.Scene;
import dev.diorama.tools.live.SceneLock;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resave", description = "Loads a scene into a real world and saves it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ResaveCommand extends WorldCommand {
    @Parameters(paramLabel = "SCENE", description = "A scene's file.")
    Path scene;

    @Option(names = "--out", paramLabel = "FILE", description = "Saves here, and leaves the scene's file alone.")
    @Nullable
    Path copy;

    @Override
    public Integer call() {
        Root project = rootFor(scene);
        return SceneLock.holding(project.folder().resolve(scenePath(project, scene)), this::resave);
    }

    private int resave() {
        return afterLoading(List.of(scene), (scenes, project, warnings) -> {
            Terminal.print(err(), warnings);
            Scene loaded = Objects.requireNonNull(scenes.primary());
            Path file = copy == null ? project.folder().resolve(loaded.path()) : copy.toAbsolutePath();
            within(project, () -> {
                if (copy == null) {
                    ImportedSource.of(scenes.assets().manifest().source()).refuseToWrite(loaded.path());
                }
                scenes.save(loaded, file);
                return file;
            });
            say("Saved " + (copy == null ? project.shown(loaded.path()) : copy) + ".");
        });
    }
}
