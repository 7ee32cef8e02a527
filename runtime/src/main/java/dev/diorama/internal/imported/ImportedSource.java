package dev.diorama.internal.imported;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.importing.SceneImporter;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.trait.TraitRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A project in which a file that an importer reads has a scene beside it, and a sidecar, unless it really has those. The file
 * itself stays what it is, so that it can be an asset too.
 */
public final class ImportedSource implements AssetSource {
    /** The key of a sidecar that holds the guid of the scene, beside the {@code id} of the file. */
    public static final String SCENE_ID = "sceneId";

    private static final String SCENE = ".scene.json";

    final TraitRegistry traits;

    private final AssetSource source;
    private final Migrations migrations;
    private final Map<String, SceneImporter> byEnding = new LinkedHashMap<>();

    /** The latest for each scene, even one that failed. */
    private final Map<String, Conversion> conversions = new ConcurrentHashMap<>();

    public ImportedSource(
            AssetSource source, List<SceneImporter> importers, TraitRegistry traits, Migrations migrations) {
        this.source = source;
        this.traits = traits;
        this.migrations = migrations;
        importers.forEach(importer -> importer.endings().forEach(ending -> byEnding.put(ending, importer)));
    }

    /** The source itself if it imports, or else one over it that imports nothing. */
    public static ImportedSource of(AssetSource source) {
        return source instanceof ImportedSource imports
                ? imports
                : new ImportedSource(source, List.of(), TraitRegistry.of(), new Migrations(List.of()));
    }

    private @Nullable String endingOf(String path) {
        for (String ending : byEnding.keySet()) {
            if (path.endsWith(ending)) {
                return ending;
            }
        }
        return null;
    }

    /** The path of the scene that a file would be imported as; any other path as it is. */
    public String sceneOf(String path) {
        String ending = endingOf(path);
        return ending == null ? path : path.substring(0, path.length() - ending.length()) + SCENE;
    }

    /** The file that a scene is imported from; null if the scene has a file of its own, or none. */
    public @Nullable String originOf(String scene) {
        if (scene.endsWith(SCENE)) {
            for (String ending : byEnding.keySet()) {
                String origin = scene.substring(0, scene.length() - SCENE.length()) + ending;
                if (exists(origin)) {
                    return exists(scene) ? null : origin;
                }
            }
        }
        return null;
    }

    private boolean exists(String path) {
        try {
            source.open(path).close();
            return true;
        } catch (IOException | ProblemException absent) {
            return false;
        }
    }

    @Override
    public InputStream open(String path) throws IOException {
        try {
            return source.open(path);
        } catch (IOException absent) {
            String origin = originOf(path);
            if (origin != null) {
                String guid = sceneGuidOf(origin);
                return new SequenceInputStream(
                        new ByteArrayInputStream(Conversion.start(guid)), new Entries(path, origin, guid));
            }
            String owner = AssetPaths.isSidecar(path) ? path.substring(0, path.lastIndexOf(AssetPaths.SIDECAR)) : "";
            if (endingOf(owner) == null || !exists(owner)) {
                throw absent;
            }
            return new ByteArrayInputStream(JsonTrees.print(derivedSidecar(owner)));
        }
    }

    /** The guids that a file has for as long as it has no sidecar. */
    public ObjectNode derivedSidecar(String origin) {
        String scene = AssetIds.forScene(sceneOf(origin));
        return JsonTrees.object()
                .put("id", AssetIds.hash(scene + endingOf(origin)))
                .put(SCENE_ID, scene)
                .put("version", 2);
    }

    private String sceneGuidOf(String origin) {
        JsonNode sidecar = JsonTrees.parse(this, origin + AssetPaths.SIDECAR);
        String given = JsonTrees.string(sidecar.path(SCENE_ID));
        return given.isEmpty() ? AssetIds.forScene(sceneOf(origin)) : given;
    }

    /** Runs the importer only when it is read, since many callers want no more than the scene's guid. */
    private final class Entries extends InputStream {
        private final String scene;
        private final Conversion conversion;
        private @Nullable InputStream converted;

        Entries(String scene, String origin, String guid) {
            this.scene = scene;
            conversion = new Conversion(ImportedSource.this, origin, guid);
        }

        private InputStream converted() throws IOException {
            if (converted == null) {
                try {
                    Objects.requireNonNull(byEnding.get(endingOf(conversion.path())))
                            .read(conversion);
                    converted = new ByteArrayInputStream(conversion.finish(migrations.traitVersions()));
                } finally {
                    conversions.put(scene, conversion);
                }
            }
            return converted;
        }

        @Override
        public int read() throws IOException {
            return converted().read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return converted().read(into, offset, length);
        }
    }

    @Override
    public List<String> list() throws IOException {
        List<String> real = source.list();
        Set<String> all = new TreeSet<>(real);
        for (String path : real) {
            if (endingOf(path) != null) {
                all.add(path + AssetPaths.SIDECAR);
                all.add(AssetPaths.isUnderScenes(path) ? sceneOf(path) : path);
            }
        }
        return new ArrayList<>(all);
    }

    @Override
    public @Nullable Path file(String path) {
        return originOf(path) == null ? source.file(path) : null;
    }

    /** Throws if a scene is imported, and so has no file to be written to. */
    public void refuseToWrite(String scene) {
        String origin = originOf(scene);
        if (origin != null) {
            throw new ProblemException(
                    "unwritable-file",
                    Place.of(origin),
                    "Diorama never writes to an imported file. Edit it in the program that made it.");
        }
    }

    private @Nullable Conversion conversionOf(String scene) {
        Conversion latest = conversions.get(scene);
        return latest != null && !exists(scene) ? latest : null;
    }

    /** What the importer found when it last read a scene. */
    public List<Problem> findingsIn(String scene) {
        Conversion latest = conversionOf(scene);
        return latest == null ? List.of() : latest.findings;
    }

    /** A finding in an imported scene, as one in the file that it came from; any other as it is. */
    public Problem traceBack(Problem found) {
        Conversion latest = conversionOf(found.place().file());
        return latest == null ? found : latest.traceBack(found);
    }

    /** The scenes that were imported with the help of any of these files. */
    public Set<String> scenesReadFrom(Set<String> paths) {
        Set<String> scenes = new TreeSet<>();
        conversions.forEach((scene, conversion) -> {
            if (paths.stream().anyMatch(conversion.filesRead::contains)) {
                scenes.add(scene);
            }
        });
        return scenes;
    }
}
