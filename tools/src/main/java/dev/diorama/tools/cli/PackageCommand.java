package dev.diorama.tools.cli;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.project.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "package", description = "Cooks scenes, and copies prefabs, assets and an index, to go into a jar.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PackageCommand extends ProjectCommand {
    @Parameters(
            paramLabel = "PATH",
            description =
                    "Scenes, and the prefabs, assets or folders that only code names. By default every scene, prefab and asset.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            required = true,
            description = "Where to write, such as target/classes/game.")
    Path folder;

    @Override
    public Integer call() {
        Root project = rootFor(paths.isEmpty() ? Path.of(".") : paths.get(0));
        List<String> named = paths.stream().map(project::pathOf).toList();
        Project files = game().apply(project);
        List<String> chosen = new ArrayList<>(named);
        // The root itself chooses its content, and not every file that lies about in it.
        if (chosen.isEmpty() || chosen.removeIf(String::isEmpty)) {
            chosen.addAll(within(project, files::content));
        }
        if (chosen.isEmpty()) {
            throw new ProblemException(
                    "missing-file", Place.of(project.folder().toString()), "This project has no scene to package.");
        }
        Report report;
        try (ProgressLine progress = new ProgressLine(err())) {
            report = within(project, () -> files.pack(chosen, folder.toAbsolutePath(), progress));
        }
        Terminal.print(err(), report.problems().stream().map(project::shown).toList());
        if (report.hasErrors()) {
            return Diorama.FAILED;
        }
        say("Packaged " + count(report.files().size(), "file") + " into " + folder + ".");
        return Diorama.FINE;
    }
}
