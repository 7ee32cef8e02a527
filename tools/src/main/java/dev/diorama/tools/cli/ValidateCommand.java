package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.tools.live.FindingJson;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.project.Report;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Checks scenes and prefabs, and all that they refer to.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ValidateCommand extends ProjectCommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files or folders.")
    List<Path> paths;

    @Option(names = "--strict", description = "Fails on warnings too.")
    boolean strict;

    @Option(names = "--json", description = "Prints the findings as JSON.")
    boolean json;

    @Override
    public Integer call() {
        Report report = onFiles(paths, Project::validate);
        if (report.files().isEmpty() && report.problems().isEmpty()) {
            // A build that names the wrong folder must not pass.
            report = new Report(
                    List.of(),
                    List.of(Problem.error(
                            "missing-file",
                            Place.of(paths.get(0).toString()),
                            "There is no scene or prefab here to check. Name the project's folder.")));
        }
        long errors = report.problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .count();
        long warnings = report.problems().size() - errors;
        boolean passes = errors == 0 && (warnings == 0 || !strict);
        if (json) {
            ObjectNode result = JsonTrees.object().put("ok", passes);
            report.files().forEach(result.putArray("files")::add);
            ArrayNode findings = result.putArray("findings");
            report.problems().forEach(problem -> findings.add(FindingJson.toJson(problem)));
            print(result);
        } else {
            Terminal.print(out(), report.problems());
            say("Checked " + count(report.files().size(), "file") + ": " + count(errors, "error") + ", "
                    + count(warnings, "warning") + ".");
        }
        return passes ? Diorama.FINE : Diorama.FAILED;
    }
}
