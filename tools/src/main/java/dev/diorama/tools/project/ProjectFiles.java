package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.SourceMap;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.schema.Schema;
import dev.diorama.trait.TraitSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run's view of a project. The project is listed and scanned once at most, and only when that is needed. */
final class ProjectFiles {
    final ImportedSource source;
    final AssetManifest manifest;
    final Schema schema;
    final Migrations migrations;
    /** What compiling this run's prefabs has found. */
    final LoadFindings prefabFindings = new LoadFindings();

    final PrefabLibrary prefabs;

    private final Map<String, Boolean> existing = new HashMap<>();
    private @Nullable List<String> listing;
    private @Nullable AssetIndex index;

    ProjectFiles(ImportedSource source, Schema schema, Migrations migrations) {
        this.source = source;
        this.schema = schema;
        this.migrations = migrations;
        manifest = new AssetManifest(source);
        prefabs = new PrefabLibrary(new ProjectContext(schema.registry(), manifest, migrations), prefabFindings);
    }

    /** Asks the loader where each entity of a scene comes from. The tree must be at the current versions. */
    SourceMap map(String path, ObjectNode scene) {
        return SceneReader.scratch(prefabs).map(path, scene);
    }

    SceneManager newManager(ProblemListener problems) {
        return SceneManager.builder(source)
                .traits(new TraitSet("the game", schema.registry().types()))
                .migrations(migrations.steps())
                .problems(problems)
                .build();
    }

    AssetIndex index() {
        if (index == null) {
            index = manifest.index();
        }
        return index;
    }

    boolean isScanned() {
        return index != null;
    }

    List<String> list() {
        if (listing == null) {
            try {
                listing = source.list();
            } catch (IOException e) {
                throw Json.broken(".", e);
            }
        }
        return listing;
    }

    boolean exists(String path) {
        return existing.computeIfAbsent(path, key -> {
            try {
                source.open(path).close();
                return true;
            } catch (IOException | ProblemException e) {
                return false;
            }
        });
    }

    /** The files that paths name, each with whether it was named itself or only through its folder. */
    Map<String, Boolean> expand(List<String> paths, ProblemListener problems) {
        Map<String, Boolean> files = new LinkedHashMap<>();
        for (String given : paths) {
            try {
                String path = AssetPaths.confine(given);
                Path onDisk = source.file(path);
                List<String> inside = onDisk == null || Files.isDirectory(onDisk) ? filesUnder(path) : List.of();
                inside.forEach(file -> files.putIfAbsent(file, false));
                if (onDisk == null ? inside.isEmpty() : !Files.isDirectory(onDisk)) {
                    files.put(path, true);
                }
            } catch (ProblemException refused) {
                problems.report(refused.problem());
            }
        }
        return files;
    }

    private List<String> filesUnder(String folder) {
        return list().stream()
                .filter(file -> folder.isEmpty() || file.startsWith(folder + "/"))
                .toList();
    }

    /**
     * Reads a file that a run came upon in a folder; null if it is no scene or prefab. One that is named like a scene or
     * a prefab is refused if it is broken. Any other JSON counts only if its entities have traits.
     */
    @Nullable
    ObjectNode readIfScene(String path, ProblemListener repeatedKeys) {
        String type = manifest.typeOf(path);
        String name = path.toLowerCase(Locale.ROOT);
        List<Problem> repeats = new ArrayList<>();
        if (type.equals("scene") || type.equals("prefab")) {
            JsonNode tree = parse(path, repeats::add);
            if (!tree.path("entities").isArray() && type.equals("scene") && !name.endsWith(".scene.json")) {
                return null;
            }
            repeats.forEach(repeatedKeys::report);
            return SceneFormat.requireEntities(path, tree);
        }
        if (!type.equals("file") || !name.endsWith(".json") || AssetPaths.isSidecar(path)) {
            return null;
        }
        JsonNode tree;
        try {
            tree = parse(path, repeats::add);
        } catch (ProblemException someOtherJson) {
            return null;
        }
        if (!tree.path("entities").path(0).path("traits").isObject()) {
            return null;
        }
        repeats.forEach(repeatedKeys::report);
        return (ObjectNode) tree;
    }

    JsonNode parse(String path, ProblemListener repeatedKeys) {
        try {
            return JsonTrees.parse(path, source.open(path), repeatedKeys);
        } catch (IOException e) {
            throw Json.broken(path, e);
        }
    }

    /** Whether a tree is a prefab's, by its rows or, when it has none, by its name. */
    static boolean isPrefab(String path, JsonNode tree) {
        return SceneFormat.isPrefab(tree) || AssetPaths.isPrefab(path);
    }

    void write(String path, byte[] content) {
        source.refuseToWrite(path);
        Path file = source.file(path);
        if (file == null) {
            throw new ProblemException(
                    "unwritable-file", Place.of(path), "This project is read-only. Open it as a folder to change it.");
        }
        try {
            AtomicFiles.write(file, out -> out.write(content));
        } catch (IOException e) {
            throw Json.unwritable(path, e);
        }
    }
}
