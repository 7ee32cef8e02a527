package dev.diorama.tools.cli;

import dev.diorama.internal.cooked.CookedSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.tiled.Tiled;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A project's root, between the paths that a user types and those that the runtime takes.
 *
 * @param folder absolute
 * @param typedAbsolute whether the user named it by an absolute path, and so sees findings that way
 */
record Root(Path folder, boolean typedAbsolute) {
    private static final Path HERE = Path.of("").toAbsolutePath();

    private static final Set<String> NOT_FOUND =
            Set.of("missing-prefab", "unresolved-asset", "missing-subscene", "dangling-base");

    static Root at(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new ProblemException(
                    "missing-file", Place.of(folder.toString()), "There is no such folder to be the project's root.");
        }
        return new Root(absolute(folder), folder.isAbsolute());
    }

    /** The root that one argument implies. */
    static Root of(Path argument) {
        return Files.isDirectory(argument) ? at(argument) : around(argument);
    }

    private static Root around(Path argument) {
        Path path = absolute(argument);
        Path folder = Files.isDirectory(path) ? path : Objects.requireNonNull(path.getParent());
        for (Path above = folder; above != null; above = above.getParent()) {
            if (above.endsWith("scenes")) {
                return new Root(Objects.requireNonNull(above.getParent()), argument.isAbsolute());
            }
        }
        return new Root(folder, argument.isAbsolute());
    }

    /** Sorts arguments into projects. One whose root lies in another's belongs to that, as prefabs beside scenes do. */
    static Map<Root, List<String>> group(@Nullable Root given, List<Path> arguments) {
        List<Root> implied = given != null
                ? List.of()
                : arguments.stream()
                        .map(arguments.size() == 1 ? Root::of : Root::around)
                        .distinct()
                        .toList();
        Map<Root, List<String>> projects = new LinkedHashMap<>();
        for (Path argument : arguments) {
            Root root = given != null
                    ? given
                    : implied.stream()
                            .filter(each -> absolute(argument).startsWith(each.folder))
                            .min(Comparator.comparingInt(each -> each.folder.getNameCount()))
                            .orElseThrow();
            projects.computeIfAbsent(root, key -> new ArrayList<>()).add(root.pathOf(argument));
        }
        return projects;
    }

    /** The project-relative path of an argument, which counts from the working folder or, failing that, from here. */
    String pathOf(Path argument) {
        Path file = absolute(argument);
        if (!Files.exists(file) && (!file.startsWith(folder) || Files.exists(folder.resolve(argument)))) {
            file = folder.resolve(argument).normalize();
        }
        for (String ending : Tiled.MAPS.endings()) {
            String name = String.valueOf(file.getFileName());
            Path scene = file.resolveSibling(name.replaceFirst(Pattern.quote(ending) + "$", ".scene.json"));
            file = name.endsWith(ending) && Files.exists(file) && !Files.exists(scene) ? scene : file;
        }
        // The root may have been named through a symbolic link, and the file not.
        for (Path above = file; above != null; above = above.getParent()) {
            if (isRoot(above)) {
                return CookedSource.sceneOf(above.relativize(file).toString().replace(File.separatorChar, '/'));
            }
        }
        throw new ProblemException(
                AssetPaths.OUTSIDE_PROJECT,
                Place.of(argument.toString()),
                "This is outside the project at " + folder + ". Name a root that holds it with --root.");
    }

    private boolean isRoot(Path path) {
        try {
            return Files.isSameFile(path, folder);
        } catch (IOException absent) {
            return false;
        }
    }

    /** A project's file as the user would name it. */
    String shown(String path) {
        // Not as a Path, which cannot hold a name that the locale lacks.
        if (new File(path).isAbsolute()) {
            return path;
        }
        String base = folder.toString();
        String rest = path;
        if (!typedAbsolute && Objects.equals(folder.getRoot(), HERE.getRoot())) {
            String way = folder.relativize(HERE).toString().replace(File.separatorChar, '/') + "/";
            boolean isBelowHere = path.startsWith(way);
            base = isBelowHere ? "" : HERE.relativize(folder).toString();
            rest = isBelowHere ? path.substring(way.length()) : path;
        }
        return new File(base.isEmpty() ? null : base, rest).getPath();
    }

    Problem shown(Problem problem) {
        String file = problem.place().file();
        return file.isEmpty() ? problem : placed(explained(problem), shown(file));
    }

    /** A root such as {@code scenes} or {@code prefabs} hides the files beside it, which then seem to be missing. */
    private Problem explained(Problem problem) {
        if (!NOT_FOUND.contains(problem.code()) || Files.isDirectory(folder.resolve("scenes"))) {
            return problem;
        }
        Path project = Files.isDirectory(folder.resolveSibling("scenes")) ? folder.getParent() : around(folder).folder;
        if (project == null || project.equals(folder)) {
            return problem;
        }
        String hint = " Only " + folder + " was searched. If the project is " + project
                + ", give that folder, or name it with --root.";
        return new Problem(problem.severity(), problem.code(), problem.place(), problem.message() + hint);
    }

    static Problem placed(Problem problem, String file) {
        Place place = new Place(file, problem.place().line(), problem.place().column());
        return new Problem(problem.severity(), problem.code(), place, problem.message());
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
