package dev.diorama.tools.cli;

import dev.diorama.tools.live.SceneLock;
import dev.diorama.tools.project.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Gives a guid to each asset, prefab, scene and entry of a scene that has none.")
final class ImportCommand extends ProjectCommand {
    @Parameters(paramLabel = "PATH", description = "Files or folders. By default the whole project.")
    List<Path> paths = new ArrayList<>();

    @Override
    public Integer call() {
        Report report = onFiles(
                paths.isEmpty() ? List.of(Objects.requireNonNullElse(root, Path.of("."))) : paths,
                (project, files, progress) -> SceneLock.holdingAll(
                        () -> project.mintIds(files, () -> UUID.randomUUID().toString(), progress)));
        report.files().forEach(file -> say("Wrote " + file));
        Terminal.print(err(), report.problems());
        if (report.files().isEmpty() && !report.hasErrors()) {
            say("Nothing to import.");
        }
        return report.hasErrors() ? Diorama.FAILED : Diorama.FINE;
    }
}
