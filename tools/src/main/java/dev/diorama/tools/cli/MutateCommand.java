package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.live.SceneLock;
import dev.diorama.tools.project.MutationResult;
import dev.diorama.tools.project.Project;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "mutate", description = "Applies ops to a scene's file. An op that fails is skipped.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MutateCommand extends ProjectCommand {
    @Parameters(paramLabel = "SCENE", description = "A scene's file.")
    Path scene;

    @Option(
            names = "--ops",
            paramLabel = "FILE",
            required = true,
            description = "A JSON array of ops; - for standard input.")
    Path opsFile;

    @Override
    public Integer call() {
        Root project = rootFor(scene);
        String path = scenePath(project, scene);
        InputFile input = new InputFile(opsFile);
        JsonNode ops = JsonTrees.parse(input.name(), input.open());
        // Absolute, or it would be taken for a path in the project.
        String opsName = opsFile.toAbsolutePath().toString();
        Project files = game().apply(project);
        Supplier<MutationResult> mutation =
                () -> files.mutate(path, opsName, ops, () -> UUID.randomUUID().toString());
        MutationResult result =
                within(project, () -> SceneLock.holding(project.folder().resolve(path), mutation));
        Terminal.print(
                err(),
                Stream.concat(result.errors().stream(), result.warnings().stream())
                        .map(problem -> problem.place().file().equals(opsName)
                                ? Root.placed(problem, input.name())
                                : project.shown(problem))
                        .toList());
        say(
                result.changed() == 0
                        ? "No change to " + project.shown(path) + "."
                        : count(result.changed(), "op") + " changed " + project.shown(path) + ".");
        return result.errors().isEmpty() ? Diorama.FINE : Diorama.FAILED;
    }
}
