package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LevelEdit;
import dev.diorama.tools.live.FindingJson;
import dev.diorama.tools.project.OpenedSave;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.project.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Checks scenes, prefabs and saves, and all that they refer to.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ValidateCommand extends ProjectCommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files or folders.")
    List<Path> paths;

    @Option(names = "--strict", description = "Fails on warnings too.")
    boolean strict;

    @Option(names = "--json", description = "Prints the findings as JSON.")
    boolean json;

    /** By save, what loading it would take up. */
    private final Map<Path, List<LevelEdit>> edits = new LinkedHashMap<>();

    @Override
    public Integer call() {
        List<Path> inProject =
                paths.stream().filter(path -> !SaveFiles.holdsOnlySaves(path)).toList();
        Report report = withSaves(
                inProject.isEmpty() ? new Report(List.of(), List.of()) : onFiles(inProject, Project::validate),
                inProject);
        if (report.files().isEmpty() && report.problems().isEmpty()) {
            // A build that names the wrong folder must not pass.
            report = new Report(
                    List.of(),
                    List.of(Problem.error(
                            "missing-file",
                            Place.of(paths.get(0).toString()),
                            "There is no scene, prefab or save here to check. Name the project's folder.")));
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
            if (!edits.isEmpty()) {
                ArrayNode listed = result.putArray("edits");
                edits.forEach((save, ofSave) ->
                        ofSave.forEach(edit -> listed.add(SaveFiles.toJson(edit).put("file", save.toString()))));
            }
            print(result);
        } else {
            edits.forEach((save, ofSave) -> ofSave.forEach(edit -> say(save + ": " + edit)));
            Terminal.print(out(), report.problems());
            say("Checked " + count(report.files().size(), "file") + ": " + count(errors, "error") + ", "
                    + count(warnings, "warning") + ".");
        }
        return passes ? Diorama.FINE : Diorama.FAILED;
    }

    private Report withSaves(Report ofProject, List<Path> inProject) {
        List<Path> found = paths.stream()
                .flatMap(path -> SaveFiles.in(path).stream())
                .distinct()
                .toList();
        if (found.isEmpty()) {
            return ofProject;
        }
        Set<Root> implied =
                root != null ? Set.of() : Root.group(null, inProject).keySet();
        SaveFiles saves =
                saveFiles(found.get(0), implied.size() == 1 ? implied.iterator().next() : null);
        List<String> files = new ArrayList<>(ofProject.files());
        List<Problem> problems = new ArrayList<>(ofProject.problems());
        if (!saves.hasProject()) {
            problems.add(Problem.warning("no-project", Place.of(found.get(0).toString()), NO_PROJECT));
        }
        try (ProgressLine progress = new ProgressLine(err())) {
            for (Path file : found) {
                progress.step(file.toString(), files.size() - ofProject.files().size(), found.size());
                files.add(file.toString());
                try (OpenedSave save = saves.open(file)) {
                    edits.put(file, save.edits());
                    saves.findingsOf(file, save).forEach(problem -> problems.add(Project.judged(problem)));
                } catch (ProblemException refusal) {
                    problems.add(refusal.problem());
                }
            }
        }
        return new Report(files, problems);
    }
}
