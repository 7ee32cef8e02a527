package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.cooked.CookedFile;
import dev.diorama.internal.cooked.CookedScene;
import dev.diorama.internal.cooked.CookedStream;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.json.SkippingParser;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.workers.WorkerPool;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a scene file into pages of its own. Its version may come last, so it streams as if the file were
 * current, and starts again through a migrated tree if it proves old.
 */
public final class SceneReader {
    /**
     * A scene's bytes.
     *
     * @param path the scene's place in the project, from which a missing id is derived
     * @param file what findings call it
     * @param details what a snapshot says beside the scene; a missing node for a scene's own file
     */
    public record Source(String path, String file, JsonNode details, Opener opener) {
        /** A scene's own file. */
        public Source(String path, Opener opener) {
            this(path, path, MissingNode.getInstance(), opener);
        }
    }

    /** Opens the bytes, twice if the file needs migrating. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }

    private final PrefabLibrary prefabs;
    private final Migrations migrations;
    private final Supplier<Storage> newStorage;
    private final WorkerPool pool;
    private final Runnable checkpoint;

    /** {@code checkpoint} runs between entries, and throws to stop the read. */
    public SceneReader(PrefabLibrary prefabs, Supplier<Storage> newStorage, WorkerPool pool, Runnable checkpoint) {
        this.pool = pool;
        this.prefabs = prefabs;
        this.migrations = prefabs.project.migrations();
        this.newStorage = newStorage;
        this.checkpoint = checkpoint;
    }

    /** A reader of scenes that are only looked at, each in a world of its own. */
    public static SceneReader scratch(PrefabLibrary prefabs) {
        return new SceneReader(
                prefabs, () -> new Storage(prefabs.project.traits(), problem -> {}), WorkerPool.ALONE, () -> {});
    }

    /** Reads a scene, or throws and leaves nothing behind. */
    public StagedScene read(Source source) {
        try {
            InputStream in = source.opener().open();
            StagedScene cooked = in instanceof CookedStream stream ? readCooked(source, stream.file()) : null;
            if (cooked != null) {
                return cooked;
            }
            EntryCutter bytes = new EntryCutter(in);
            StagedScene scene = attempt(source, Json.parser(bytes), bytes, SceneBuilder::stage);
            if (scene != null) {
                return scene;
            }
            JsonNode tree = JsonTrees.parse(source.file(), source.opener().open());
            ObjectNode old = SceneFormat.requireEntities(source.file(), tree);
            refusePrefab(source.file(), SceneFormat.isPrefab(old));
            Migrations.Migrated migrated = prefabs.migrateScene(source.file(), old);
            scene = Objects.requireNonNull(
                    attempt(source, JsonTrees.parser(migrated.tree()), null, SceneBuilder::stage));
            scene.document.fromVersion = migrated.fromVersion();
            for (Problem incomplete : migrated.findings()) {
                scene.findings.report(incomplete);
                if (source.details().isMissingNode()) {
                    scene.document.rewriteRefusal =
                            Problem.error(incomplete.code(), incomplete.place(), incomplete.message());
                }
            }
            return scene;
        } catch (IOException failure) {
            throw Json.broken(source.file(), failure);
        }
    }

    private @Nullable StagedScene readCooked(Source source, CookedFile file) {
        SceneBuilder builder = new SceneBuilder(source.file(), newStorage.get(), prefabs, new LoadFindings());
        StagedScene scene = null;
        try {
            scene = CookedScene.read(file, builder, source, checkpoint);
            return scene;
        } finally {
            if (scene == null) {
                builder.storage.discard();
            }
        }
    }

    /** Builds the entities of a tree that is at the current versions, for a tool to look at. */
    public SceneBuilder build(String path, ObjectNode scene) {
        Source source = new Source(path, () -> new ByteArrayInputStream(JsonTrees.print(scene)));
        return Objects.requireNonNull(attempt(source, JsonTrees.parser(scene), null, builder -> builder));
    }

    /** Does that only to tell where each entity comes from. */
    public SourceMap map(String path, ObjectNode scene) {
        return build(path, scene).sourceMap();
    }

    /**
     * Null if the file is in an older format and must be migrated first.
     *
     * @param bytes what the parser reads, or null if that is a migrated tree
     */
    private <R> @Nullable R attempt(
            Source source, JsonParser plain, @Nullable EntryCutter bytes, Function<SceneBuilder, R> finish) {
        SkippingParser parser = new SkippingParser(plain);
        boolean isUnmigrated = bytes != null;
        SceneBuilder builder = new SceneBuilder(source.file(), newStorage.get(), prefabs, new LoadFindings());
        R scene = null;
        try (parser) {
            try {
                ObjectNode header = stream(source.file(), parser, builder, bytes);
                if (header != null) {
                    builder.build(source, header, checkpoint);
                    scene = finish.apply(builder);
                }
                return scene;
            } catch (OutOfMemoryError full) {
                builder.entries.clear();
                builder.storage.discard();
                throw Json.tooLarge(source.file(), parser, full);
            }
        } catch (IOException failure) {
            throw Json.broken(source.file(), failure, parser);
        } catch (ProblemException refusal) {
            // A codec may have met a shape that a migration step would have changed.
            if (isUnmigrated && refusal.problem().code().equals("codec-failed")) {
                return null;
            }
            throw refusal;
        } finally {
            if (scene == null) {
                builder.storage.discard();
            }
        }
    }

    private @Nullable ObjectNode stream(
            String file, SkippingParser parser, SceneBuilder builder, @Nullable EntryCutter bytes) throws IOException {
        boolean isUnmigrated = bytes != null;
        Json.begin(file, parser);
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            SceneFormat.requireEntities(file, JsonTrees.read(parser));
        }
        ObjectNode header = JsonTrees.object();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (header.has(key)) {
                throw new ProblemException(Json.repeatedKey(Json.place(file, parser), key), null);
            }
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("entities")) {
                header.set(key, JsonTrees.array());
                if (bytes != null) {
                    new EntryRuns(builder, bytes).read(parser, pool, checkpoint);
                }
                builder.readEntries(parser, checkpoint);
            } else {
                header.set(key, JsonTrees.read(parser));
            }
            // A prefab's version is another series, and the tree tells one from a scene before it looks at that.
            if (isUnmigrated
                    && key.equals("version")
                    && !JsonTrees.number(SceneFormat.VERSION).equals(header.get(key))) {
                return null;
            }
        }
        Json.end(file, parser);
        if (!(header.remove("entities") instanceof ArrayNode)) {
            // The tree knows the place to refuse it at.
            return null;
        }
        refusePrefab(file, header.has("rootLocalId") || builder.hasLocalIds());
        boolean needsSteps = isUnmigrated
                && (!migrations.isCurrent(SceneFormat.VERSION, header.get("traitVersions"))
                        || builder.entries.stream()
                                .anyMatch(entry -> entry.keys != null && migrations.overridesVersions(entry.keys)));
        return needsSteps ? null : header;
    }

    private static void refusePrefab(String file, boolean isPrefab) {
        if (isPrefab) {
            throw new ProblemException(
                    "not-a-scene",
                    new Place(file, 1, 1),
                    "This is a prefab, whose rows have a \"localId\", and not a scene. Place an instance of it in a scene.");
        }
    }
}
