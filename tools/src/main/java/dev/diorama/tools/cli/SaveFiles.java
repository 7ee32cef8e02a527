package dev.diorama.tools.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LevelEdit;
import dev.diorama.tools.project.OpenedSave;
import dev.diorama.tools.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Save games among a command's arguments. They lie outside the project, which is found apart from them. */
final class SaveFiles {
    /** What cannot be told of a save without its project. */
    private static final Set<String> NEEDS_PROJECT = Set.of("missing-prefab", "dangling-reference", "dangling-parent");

    private final Project project;
    private final @Nullable Root root;

    /** With no root, saves are opened as if every file of the project were gone. */
    SaveFiles(Function<AssetSource, Project> game, @Nullable Root root) {
        this.root = root;
        project = game.apply(root == null ? AssetSource.of(Map.of()) : AssetSource.folder(root.folder()));
    }

    static boolean isSave(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".save") && !Files.isDirectory(file);
    }

    /** The argument itself, or the saves at any depth of a folder. An editor's backup of a text file is none. */
    static List<Path> in(Path argument) {
        if (!Files.isDirectory(argument)) {
            return isSave(argument) ? List.of(argument) : List.of();
        }
        return filesIn(argument)
                .filter(file -> isSave(file)
                        && !file.toString().toLowerCase(Locale.ROOT).endsWith(".json.save"))
                .toList();
    }

    /** Whether an argument has saves, and nothing that could be a scene or a prefab. */
    static boolean holdsOnlySaves(Path argument) {
        return isSave(argument)
                || (!in(argument).isEmpty()
                        && filesIn(argument)
                                .map(file -> file.toString().replace(File.separatorChar, '/'))
                                .noneMatch(file -> AssetPaths.isScene(file) || AssetPaths.isPrefab(file)));
    }

    private static Stream<Path> filesIn(Path folder) {
        try {
            return AssetSource.folder(folder).list().stream().sorted().map(folder::resolve);
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
    }

    /** The working folder, or else the nearest one above a save, that has a project's scenes. */
    static @Nullable Root projectNear(Path save) {
        return Stream.concat(
                        Stream.of(Path.of(".")),
                        Stream.iterate(save.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent))
                .filter(folder -> Files.isDirectory(folder.resolve("scenes")))
                .findFirst()
                .map(Root::at)
                .orElse(null);
    }

    boolean hasProject() {
        return root != null;
    }

    OpenedSave open(Path file) {
        try {
            return project.openSave(file);
        } catch (ProblemException refusal) {
            throw new ProblemException(shown(file, refusal.problem()), refusal);
        }
    }

    List<Problem> findingsOf(Path file, OpenedSave save) {
        return save.findings().stream()
                .filter(problem -> root != null || !NEEDS_PROJECT.contains(problem.code()))
                .map(problem -> shown(file, problem))
                .toList();
    }

    /** A finding in one of the project's files also says which save met it. */
    private Problem shown(Path save, Problem problem) {
        if (root == null || problem.place().file().startsWith(save.toString())) {
            return problem;
        }
        Problem placed = root.shown(problem);
        return new Problem(
                placed.severity(), placed.code(), placed.place(), placed.message() + " Met in " + save + ".");
    }

    static ObjectNode toJson(LevelEdit edit) {
        return JsonTrees.object()
                .put("kind", edit.kind().name().toLowerCase(Locale.ROOT))
                .put("scene", edit.scene())
                .put("entity", edit.entity())
                .put("name", edit.name())
                .put("part", edit.part());
    }
}
