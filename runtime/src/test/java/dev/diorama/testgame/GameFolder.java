package dev.diorama.testgame;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transient;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A project on disk for one test. Its JSON is written with single quotes. */
public final class GameFolder {
    public final Path root;
    public final List<Problem> problems = new ArrayList<>();

    public GameFolder(Path root) {
        this.root = root;
    }

    public static Path samples() {
        Path samples = Path.of("../../shared/samples");
        assumeTrue(Files.isDirectory(samples), "skipped: there is no shared/samples folder beside the checkout");
        return samples;
    }

    public static JsonNode json(String text) {
        return JsonTrees.parse("test", text.replace('\'', '"'));
    }

    /** An entry whose name is its guid. */
    public static String entity(String guid, String parent, String traits) {
        return "{'name':'%s','traits':{'EntityAttributes':{'name':'%s','guid':'%s','parentId':'%s'}%s}}"
                .formatted(guid, guid, guid, parent, traits.isEmpty() ? "" : "," + traits);
    }

    public static String entity(String guid, String traits) {
        return entity(guid, "", traits);
    }

    /** A well-formed guid that a test can tell from others. */
    public static String guid(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }

    public void write(String path, String text) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), text.replace('\'', '"'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(root.resolve(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Writes a scene with one entry per line, from line 2. */
    public void scene(String name, String... entries) {
        sceneWith(name, "", entries);
    }

    public void sceneOn(String name, String base, String... entries) {
        sceneWith(name, ",'baseScene':'" + guid(base) + "'", entries);
    }

    public void sceneWith(String name, String moreKeys, String... entries) {
        write(
                "scenes/" + name + ".scene.json",
                "{'id':'" + guid(name) + "','version':12,'entities':[\n" + String.join(",\n", entries) + "\n]"
                        + moreKeys + "}");
    }

    public void prefab(String name, String... rows) {
        write(
                "prefabs/" + name + ".prefab.json",
                "{'id':'" + guid(name) + "','version':2,'rootLocalId':1,'entities':[\n" + String.join(",\n", rows)
                        + "\n]}");
    }

    public static String row(int id, int parent, String name, String traits) {
        return "{'localId':%d,'name':'%s','traits':{'EntityAttributes':{'name':'%s','parentId':%d}%s}}"
                .formatted(id, name, name, parent, traits.isEmpty() ? "" : "," + traits);
    }

    public static String nestedRow(int id, int parent, String prefab, String deltas) {
        return "{'localId':%d,'traits':{'EntityAttributes':{'parentId':%d}},'prefab':'%s'%s}"
                .formatted(id, parent, guid(prefab), deltas.isEmpty() ? "" : "," + deltas);
    }

    public static String instance(String guid, String prefab, String deltas) {
        return "{'traits':{},'prefab':'%s','guid':'%s'%s}"
                .formatted(guid(prefab), guid, deltas.isEmpty() ? "" : "," + deltas);
    }

    public SceneManagerBuilder builder() {
        return builder(AssetSource.folder(root));
    }

    public SceneManagerBuilder builder(AssetSource source) {
        return SceneManager.builder(source).traits(PlayTraits.ALL).problems(problems::add);
    }

    public SceneManager load(String scene) {
        SceneManager scenes = builder().build();
        scenes.loadNow(scene);
        return scenes;
    }

    /** The codes reported since the last call. */
    public List<String> takeCodes() {
        List<String> codes = problems.stream().map(Problem::code).toList();
        problems.clear();
        return codes;
    }

    public static String text(SceneManager scenes, Scene scene) {
        return new String(scenes.toJson(scene), UTF_8);
    }

    public static String text(SceneManager scenes) {
        return text(scenes, scenes.primary());
    }

    public static JsonNode saved(SceneManager scenes) {
        return JsonTrees.parse("saved", text(scenes));
    }

    /** Every saved entity by guid, with its traits and its children in order. */
    public static Map<String, String> state(SceneManager scenes) {
        World world = scenes.world();
        SceneWriter writer = new SceneWriter(Facades.inside(world), new Migrations(List.of()));
        Map<String, String> state = new TreeMap<>();
        world.query(Filter.all().none(Transient.class).includingInactive()).forEach(entity -> {
            List<String> children = Arrays.stream(scenes.graph().children(entity))
                    .mapToObj(world::guid)
                    .toList();
            state.put(world.guid(entity), JsonTrees.text(writer.traitsOf(entity)) + " " + children);
        });
        return state;
    }

    /** Runs frames until something holds. */
    public static void tickUntil(SceneManager scenes, BooleanSupplier done) {
        long deadline = System.nanoTime() + 30_000_000_000L;
        while (!done.getAsBoolean()) {
            assertWithMessage("still waiting after 30 s")
                    .that(System.nanoTime() < deadline)
                    .isTrue();
            scenes.update(1 / 60f);
            LockSupport.parkNanos(50_000);
        }
    }
}
