package dev.diorama.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.project.Progress;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.project.Report;
import dev.diorama.tools.schema.Schema;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options and habits of every command that works on a project. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class ProjectCommand implements Callable<Integer> {
    /** File-level work on some paths of one project. */
    interface FileWork {
        Report run(Project project, List<String> paths, Progress progress);
    }

    @Spec
    CommandSpec spec;

    @Option(
            names = "--root",
            paramLabel = "FOLDER",
            description =
                    "The project's root. By default a folder given as the argument, else the parent of the nearest"
                            + " enclosing scenes folder, else the file's folder.")
    @Nullable
    Path root;

    @Option(
            names = "--classpath",
            paramLabel = "PATHS",
            description = "The game's classes and jars, as for java -cp, for its traits and migration steps.")
    @Nullable
    String classpath;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "An exported <Module>.schema.json, in place of the game's classes. Repeatable.")
    List<Path> schemas = new ArrayList<>();

    @Option(
            names = {"-q", "--quiet"},
            description = "Leaves out the lines that only say what was done.")
    boolean quiet;

    static final String NO_PROJECT =
            "No project was found, so nothing was compared with its files. Name it with --root.";

    /** Says what was done. */
    final void say(String line) {
        if (!quiet) {
            out().println(Terminal.plain(line));
        }
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Gives a root's files with what the command has been told of the game: classes, exported schemas, both or neither. */
    final Function<Root, Project> game() {
        return gameOver().compose(project -> AssetSource.folder(project.folder()));
    }

    /** Opens saves in the given root, else in {@code implied}, else in a project that is near the first. */
    final SaveFiles saveFiles(Path first, @Nullable Root implied) {
        return new SaveFiles(
                gameOver(), root != null ? Root.at(root) : implied != null ? implied : SaveFiles.projectNear(first));
    }

    private Function<AssetSource, Project> gameOver() {
        GameClasses classes = GameClasses.find(classpath);
        Schema schema = schemas.stream()
                .map(file -> new InputFile(file).schema())
                .reduce(Schema.of(classes.registry()), Schema::plus);
        return source -> new Project(source, schema, new Migrations(classes.steps(), schema.registry()));
    }

    final Root rootFor(Path argument) {
        return root == null ? Root.of(argument) : Root.at(root);
    }

    /** Runs work on each project that the arguments are in, and gives one report, with paths as the user names them. */
    final Report onFiles(List<Path> arguments, FileWork work) {
        Function<Root, Project> game = game();
        List<String> files = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        Root.group(root == null ? null : Root.at(root), arguments).forEach((project, paths) -> {
            try (ProgressLine progress = new ProgressLine(err())) {
                Report report = within(project, () -> work.run(game.apply(project), paths, progress));
                report.files().forEach(file -> files.add(project.shown(file)));
                report.problems().forEach(problem -> problems.add(project.shown(problem)));
            }
        });
        return new Report(files, problems);
    }

    /** Runs work whose refusal names a file of the project. */
    static <T> T within(Root project, Supplier<T> work) {
        try {
            return work.get();
        } catch (ProblemException refusal) {
            throw new ProblemException(project.shown(refusal.problem()), refusal);
        }
    }

    /** The path of a scene for the loader, which would take anything but a {@code .json} file for a scene's name. */
    static String scenePath(Root project, Path argument) {
        String path = project.pathOf(argument);
        if (!path.toLowerCase(Locale.ROOT).endsWith(".json")) {
            throw new ProblemException(
                    "not-a-scene", Place.of(argument.toString()), "Name a scene's file, which ends in .json.");
        }
        return path;
    }

    final void print(JsonNode json) {
        out().print(new String(JsonTrees.print(json), UTF_8));
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
