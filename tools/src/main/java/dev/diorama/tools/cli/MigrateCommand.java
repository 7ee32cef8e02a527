package dev.diorama.tools.cli;

import dev.diorama.tools.live.SceneLock;
import dev.diorama.tools.project.Report;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "migrate", description = "Rewrites older scenes at the current version.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MigrateCommand extends ProjectCommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files or folders.")
    List<Path> paths;

    @Option(names = "--check", description = "Writes nothing, and fails if a scene needs migrating.")
    boolean check;

    @Override
    public Integer call() {
        Report report = onFiles(
                paths,
                (project, files, progress) -> check
                        ? project.migrate(files, false, progress)
                        : SceneLock.holdingAll(() -> project.migrate(files, true, progress)));
        for (String file : report.files()) {
            if (check) {
                out().println(Terminal.plain("Out of date: " + file));
            } else {
                say("Migrated " + file);
            }
        }
        Terminal.print(err(), report.problems());
        if (report.files().isEmpty() && !report.hasErrors()) {
            say("Nothing to migrate.");
        }
        return report.hasErrors() || (check && !report.files().isEmpty()) ? Diorama.FAILED : Diorama.FINE;
    }
}
