package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.GuardedSource;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import dev.diorama.scene.SceneManager;
import dev.diorama.tiled.Tiled;
import dev.diorama.tools.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What tools do to a project's files. Paths are relative to the project's root and may name folders; the
 * empty one is the whole project. Each call reads the files afresh, and calls that write run one after another.
 */
public final class Project {
    private final ImportedSource source;
    private final Schema schema;
    private final Migrations migrations;

    private interface FileWork {
        /** Gives the file that it changed, or null. */
        @Nullable
        String run(String path, boolean isNamed);
    }

    /** A project whose game has no migration steps of its own, or does not give them. */
    public Project(AssetSource source, Schema schema) {
        this(source, schema, new Migrations(List.of()));
    }

    /** A project, with the game's migration steps. */
    public Project(AssetSource source, Schema schema, Migrations migrations) {
        this.source = source instanceof ImportedSource game
                ? game
                : GuardedSource.layered(
                        source,
                        schema.hasTiledTraits() ? List.of(Tiled.MAPS) : List.of(),
                        schema.registry(),
                        migrations);
        this.schema = schema;
        this.migrations = migrations;
    }

    /** What is known about the project's traits. */
    public Schema schema() {
        return schema;
    }

    /** A new manager with the project's traits and migration steps, which the caller closes. */
    public SceneManager newManager(ProblemListener problems) {
        return files().newManager(problems);
    }

    private ProjectFiles files() {
        return new ProjectFiles(source, schema, migrations);
    }

    /** Checks scenes and prefabs, and the prefabs, bases and subscenes that they reach. Bad files never make it throw. */
    public Report validate(List<String> paths, Progress progress) {
        return new Validation(files()).paths(paths, progress);
    }

    /** Loads a save game, which may be anywhere, as the game would today. It throws what that would fail with. */
    public OpenedSave openSave(Path file) {
        return OpenedSave.of(this, file);
    }

    /** What a load's finding is to a check: an error, unless the world is still as the file's author meant it. */
    public static Problem judged(Problem found) {
        return Validation.judged(found, found.place());
    }

    /** Checks one file and what it reaches, without looking for other files that have its id. */
    public Report validate(String path) {
        return new Validation(files()).file(path);
    }

    /**
     * Rewrites the scenes that are not at the current versions, and reports which. In a folder, prefabs and other JSON
     * are passed over.
     *
     * @param write false to report them and change nothing
     */
    public synchronized Report migrate(List<String> paths, boolean write, Progress progress) {
        ProjectFiles files = files();
        return forEachFile(files, paths, progress, (path, isNamed) -> {
            JsonNode tree = isNamed ? JsonTrees.parse(source, path) : sceneIn(files, path);
            if (tree == null) {
                return null;
            }
            boolean isCurrent = !ProjectFiles.isPrefab(path, SceneFormat.requireEntities(path, tree))
                    && tree.has("version")
                    && migrations.isCurrent(SceneFormat.versionOf(path, tree), tree.get("traitVersions"));
            if (isCurrent) {
                return null;
            }
            byte[] content = new Rewrite(path, tree, files).print();
            if (write) {
                files.write(path, content);
            }
            return path;
        });
    }

    private static @Nullable JsonNode sceneIn(ProjectFiles files, String path) {
        try {
            JsonNode tree = AssetPaths.isPrefab(path)
                    ? null
                    : files.readIfScene(path, repeat -> {
                        throw new ProblemException(repeat, null);
                    });
            return tree == null || SceneFormat.isPrefab(tree) ? null : tree;
        } catch (ProblemException refused) {
            if (refused.problem().code().equals("not-a-scene")) {
                return null;
            }
            throw refused;
        }
    }

    /**
     * Applies ops to a scene, and writes its file if they changed it, even when some failed.
     *
     * @param opsFile what findings call the place that the ops came from
     * @param ops an array of ops, from {@link JsonTrees}
     * @param mint gives the guid of each new entity
     * @throws ProblemException if the ops are no array, or the scene cannot be read, rewritten or written
     */
    public synchronized MutationResult mutate(String scene, String opsFile, JsonNode ops, Supplier<String> mint) {
        ProjectFiles files = files();
        String path = AssetPaths.confine(scene);
        source.refuseToWrite(path);
        Rewrite rewrite = new Rewrite(path, JsonTrees.parse(source, path), files);
        byte[] before = rewrite.print();
        Mutation mutation = new Mutation(rewrite, schema, opsFile, mint);
        int changed = mutation.apply(ops);
        byte[] after = changed == 0 ? before : rewrite.print();
        if (Arrays.equals(before, after)) {
            changed = 0;
        } else {
            files.write(path, after);
            // Read back, so that findings have the new file's lines.
            for (Problem found :
                    new Validation(files).paths(List.of(path), Progress.NONE).problems()) {
                mutation.warnings.add(Problem.warning(found.code(), found.place(), found.message()));
            }
        }
        return new MutationResult(
                rewrite.scene,
                changed,
                List.copyOf(mutation.errors),
                List.copyOf(mutation.warnings),
                List.copyOf(mutation.unresolved));
    }

    /** Writes the sidecars and ids that are missing, and reports the files that it wrote. */
    public synchronized Report mintIds(List<String> paths, Supplier<String> mint, Progress progress) {
        ProjectFiles files = files();
        return forEachFile(files, paths, progress, new Importing(files, mint)::mintFor);
    }

    /** The files that are named as scenes are. */
    public List<String> scenes() {
        return files().list().stream().filter(AssetPaths::isScene).collect(Collectors.toList());
    }

    /** Every scene, prefab and asset. Code may load any of them. */
    public List<String> content() {
        ProjectFiles files = files();
        return files.list().stream()
                .filter(path -> !AssetPaths.isSidecar(path) && !path.equals(AssetIndex.FILE))
                .filter(path -> !files.manifest.typeOf(path).equals("file")
                        || files.index().at(path) != null)
                .toList();
    }

    /** Copies the chosen files and all that they reach into a folder, cooking scenes if the game's classes were given, with the index that a class path needs. Errors that validation finds in them stop it before it writes. */
    public synchronized Report pack(List<String> chosen, Path folder, Progress progress) {
        Packaging packaging = new Packaging(files());
        Report closure = packaging.closure(chosen);
        List<Problem> problems = new ArrayList<>(closure.problems());
        try {
            if (!closure.hasErrors()) {
                packaging.write(folder, progress);
                return closure;
            }
        } catch (ProblemException refused) {
            problems.add(refused.problem());
        }
        return new Report(List.of(), problems);
    }

    private static Report forEachFile(ProjectFiles files, List<String> paths, Progress progress, FileWork work) {
        List<Problem> problems = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        Map<String, Boolean> given = files.expand(paths, problems::add);
        int done = 0;
        for (Map.Entry<String, Boolean> file : given.entrySet()) {
            progress.step(file.getKey(), done++, given.size());
            try {
                String written = work.run(file.getKey(), file.getValue());
                if (written != null) {
                    changed.add(written);
                }
            } catch (ProblemException refused) {
                problems.add(refused.problem());
            }
        }
        return new Report(changed, problems);
    }
}
