package dev.diorama.cooked;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.asset.AssetSource;
import dev.diorama.core.Time;
import dev.diorama.core.Transform;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.Streams;
import dev.diorama.problem.ProblemException;
import dev.diorama.rollback.Arena;
import dev.diorama.rollback.ArenaTraits;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.RandomEdits;
import dev.diorama.testgame.Speed;
import dev.diorama.trait.TraitStep;
import dev.diorama.world.World;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CookedScenesTest {
    private static final int SEEDS = Integer.getInteger("diorama.fuzz", 25);
    private static final String LEVEL = "scenes/level.scene.json.cooked";

    @TempDir
    Path folder;

    private GameFolder game;

    @BeforeEach
    void install() {
        game = new GameFolder(folder.resolve("game"));
    }

    private Cooked cook(AssetSource source) throws IOException {
        try (SceneManager scenes = game.builder(source).build()) {
            return Cooked.of(scenes);
        }
    }

    /** All that a game can learn of a load, and with {@code saves} the save that it then writes. */
    private List<Object> outcomeOf(AssetSource source, String scene, boolean saves) throws IOException {
        try (SceneManager scenes = game.builder(source).build()) {
            LoadResult result = scenes.loadNow(scene);
            World world = scenes.world();
            List<Object> seen = new ArrayList<>(List.of(
                    result.warnings(),
                    GameFolder.state(scenes),
                    world.checksum(),
                    result.scene().fileVersion()));
            scenes.loadedScenes().forEach(each -> seen.add(GameFolder.text(scenes, each)));
            seen.add(Arrays.stream(result.scene().roots())
                    .filter(root -> !world.has(root, Time.class))
                    .mapToObj(world::guid)
                    .toList());
            Map<String, Object> posed = new TreeMap<>();
            world.query(Transform.class)
                    .forEach(entity ->
                            posed.put(world.guid(entity), scenes.graph().worldMatrix(entity, new Matrix4f())));
            seen.add(posed);
            seen.add(world.query(Chase.class).count());
            if (saves) {
                scenes.await(scenes.saveGames(folder).save("slot"));
                byte[] save =
                        Streams.readAll(new GZIPInputStream(Files.newInputStream(folder.resolve("slot-slot.save"))));
                seen.add(new String(save, UTF_8).replaceFirst("\"savedAt\": .*", ""));
            }
            return seen;
        } catch (ProblemException refusal) {
            return List.of(refusal.problem());
        }
    }

    private int assertSameWhenCooked(Path project, String scene) throws IOException {
        AssetSource json = AssetSource.folder(project);
        Cooked cooked = cook(json);
        assertWithMessage("%s in %s", scene, project)
                .that(outcomeOf(cooked.withoutSources(), scene, false))
                .containsExactlyElementsIn(outcomeOf(json, scene, false))
                .inOrder();
        assertThat(outcomeOf(cooked.source(), scene, true))
                .containsExactlyElementsIn(outcomeOf(json, scene, true))
                .inOrder();
        cook(json)
                .files()
                .forEach((path, bytes) ->
                        assertThat(bytes).isEqualTo(cooked.files().get(path)));
        return cooked.inColumns();
    }

    @Test
    void everySampleSceneGivesTheSameWorld() throws IOException {
        int compared = 0;
        int inColumns = 0;
        for (String name : List.of("modoki", "modoki-v9", "modoki-v13", "estella", "transforms")) {
            Path project = GameFolder.samples().resolve(name);
            for (String path : AssetSource.folder(project).list()) {
                if (AssetPaths.isScene(path)) {
                    inColumns += assertSameWhenCooked(project, path);
                    compared++;
                }
            }
        }
        assertThat(compared).isAtLeast(10);
        assertThat(inColumns).isGreaterThan(0);
    }

    @Test
    void scenesOfRandomlyEditedInstancesGiveTheSameWorld() throws IOException {
        int inColumns = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomEdits.writeNestedProject(game, new Random(seed), seed % 10 == 9);
            if (seed % 4 != 0) {
                game.write(
                        "prefabs/wheel.prefab.json",
                        game.read("prefabs/wheel.prefab.json").replace(",\"Odd\":{\"n\":1.50}", ""));
            }
            try (SceneManager editor = game.load("level")) {
                RandomEdits edits = new RandomEdits(editor, seed);
                IntStream.range(0, seed % 25).forEach(unused -> edits.makeOne());
                editor.save();
            }
            inColumns += assertSameWhenCooked(game.root, "level");
        }
        assertThat(inColumns).isGreaterThan(5 * SEEDS);
    }

    @Test
    void handWrittenScenesWithFaultsGiveTheSameWorldAndFindings() throws IOException {
        game.prefab(
                "post",
                row(1, 0, "post", "'Transform':{}"),
                row(2, 1, "lamp", "'Aim':{'targetId':1},'Transform':{'y':1}"));
        game.scene("base", entity("sun", "'Health':{}"));
        for (int seed = 0; seed < 2 * SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            game.sceneOn(
                    "level",
                    "base",
                    IntStream.range(0, 25)
                            .mapToObj(index -> randomEntry(random, index))
                            .toArray(String[]::new));
            assertSameWhenCooked(game.root, "level");
        }
    }

    private static String randomEntry(Random random, int index) {
        String target = List.of("'e" + random.nextInt(28) + "'", "'sun'", "''", Integer.toString(random.nextInt(30)))
                .get(random.nextInt(4));
        List<String> traits = new ArrayList<>(List.of(
                "'Transform':{'x':" + random.nextInt(9) + "}",
                "'Aim':{'targetId':" + target + "}",
                "'Chase':{'preyId':" + target + "}",
                "'Route':{'stops':[{'placeId':" + target + "},{'pause':2}]}",
                "'Health':{'hitPoints':3}",
                "'Rigid':{}",
                "'Fuse':{}",
                "'Pouch':{'coins':['GOLD']}",
                "'Tags':{'names':['\\u00e9\\ud800']}"));
        traits.removeIf(unused -> random.nextInt(4) > 0);
        List<String> faults = List.of(
                "'Odd':{'n':1.50}", "'Speed':{'x':'fast'}", "'Score':{}", "'Persistent':true", "'Transient':true");
        if (random.nextInt(6) == 0) {
            traits.add(faults.get(random.nextInt(faults.size())));
        }
        String parent = index == 0 || random.nextBoolean() ? "" : "e" + random.nextInt(index);
        String guid = random.nextInt(200) == 0 ? "e0" : "e" + index;
        String entry = entity(guid, parent, String.join(",", traits));
        return switch (random.nextInt(12)) {
            case 0 -> instance(guid, "post", "'overrides':{'2':{" + String.join(",", traits) + "}}");
            case 1 ->
                instance(
                        guid,
                        random.nextInt(5) == 0 ? "gone" : "post",
                        random.nextBoolean() ? "'removed':[2]" : "'moved':{'2':'" + parent + "'}");
            case 2 -> instance(guid, "post", "'added':[{'parentLocalId':2,'traits':{}}]");
            case 3 -> entry.replace("'guid':'" + guid + "'", "'isActive':false");
            case 4 -> entry.replaceFirst("'name':'\\w+'", "'name':'label','id':" + (index + 3));
            default -> entry;
        };
    }

    @Test
    void entitiesOfOneKindLieSideBySideAcrossPages() throws IOException {
        game.scene(
                "level",
                IntStream.range(0, 5000)
                        .mapToObj(at -> entity(
                                "e" + at, at % 2 == 0 ? "'Aim':{'targetId':'e" + (4999 - at) + "'}" : "'Health':{}"))
                        .toArray(String[]::new));
        assertThat(assertSameWhenCooked(game.root, "level")).isEqualTo(5000);
        try (SceneManager scenes =
                game.builder(cook(AssetSource.folder(game.root)).source()).build()) {
            scenes.loadNow("level");
            long[] aiming = scenes.world().query(Aim.class).toArray();
            assertThat(aiming[aiming.length - 1] - aiming[0]).isEqualTo(2499);
        }
    }

    @Test
    void theSourceIsReadWhenTraitsStepsOrPrefabsAreNotThoseThatItWasCookedFor() throws IOException {
        game.prefab("orc", row(1, 0, "orc", "'Health':{'points':1}"));
        game.scene("level", entity("a", "'Health':{'points':2}"), instance("b", "orc", ""));
        Cooked cooked = cook(AssetSource.folder(game.root));
        TraitStep tenfold =
                new TraitStep("Health", 1, fields -> fields.setLong("points", 10 * fields.getLong("points", 0)));
        try (SceneManager later =
                        game.builder(cooked.source()).migrations(tenfold).build();
                SceneManager other = SceneManager.builder(cooked.source())
                        .problems(problem -> {})
                        .build()) {
            later.loadNow("level");
            assertThat(later.world()
                            .get(later.world().findByGuid("a"), Health.class)
                            .points())
                    .isEqualTo(20);
            assertThat(other.loadNow("level").warnings().get(0).code()).isEqualTo("unknown-trait");
        }
        game.prefab("orc", row(1, 0, "orc", "'Health':{'points':5}"));
        cooked.files()
                .put(
                        "prefabs/orc.prefab.json",
                        game.read("prefabs/orc.prefab.json").getBytes(UTF_8));
        assertThat(outcomeOf(cooked.source(), "level", true))
                .isEqualTo(outcomeOf(AssetSource.folder(game.root), "level", true));
    }

    @Test
    void aSourceThatReportsAMissingFileInItsOwnWayFindsTheCookedOne() throws IOException {
        game.scene("level", entity("a", "'Health':{}"));
        Map<String, byte[]> files = cook(AssetSource.folder(game.root)).files();
        AssetSource own = path -> new ByteArrayInputStream(Objects.requireNonNull(files.get(path), "File not found"));

        assertThat(outcomeOf(own, "level", true)).isEqualTo(outcomeOf(AssetSource.folder(game.root), "level", true));
    }

    @Test
    void theSourceIsReadWhenACodecStartsFromAnotherValue() throws IOException {
        AssetSource project = AssetSource.of(Map.of(
                "scenes/level.scene.json",
                "{\"version\":12,\"entities\":[{\"guid\":\"a\",\"traits\":{\"Cargo\":{}}}]}"));
        try (SceneManager old =
                        SceneManager.builder(project).traits(ArenaTraits.ALL).build();
                SceneManager later = SceneManager.builder(Cooked.of(old).source())
                        .traits(ArenaTraits.ALL)
                        .build()) {
            Arena.Log.HEADING.set("Day 1");
            later.loadNow("level");

            assertThat(later.world()
                            .get(later.world().findByGuid("a"), Arena.Cargo.class)
                            .log()
                            .toString())
                    .isEqualTo("Day 1");
        } finally {
            Arena.Log.HEADING.set("");
        }
    }

    @Test
    void aDamagedFileIsRefusedByName() throws IOException {
        game.scene(
                "level",
                entity("a", "'Route':{'stops':[{'placeId':'b'}]}"),
                entity("b", "a", "'Odd':{}"),
                entity("c", "a", "'Health':{}"));
        Cooked cooked = cook(AssetSource.folder(game.root));
        byte[] whole = cooked.files().get(LEVEL);
        for (int at = 0; at < whole.length; at += 3) {
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << (at % 8));
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                cooked.files().put(LEVEL, damaged);
                assertThat(outcomeOf(cooked.source(), "level", false).toString())
                        .contains(LEVEL + ": damaged-scene");
            }
        }
        byte[] huge = whole.clone();
        ByteBuffer.wrap(huge).order(ByteOrder.LITTLE_ENDIAN).putInt(12, Integer.MAX_VALUE);
        cooked.files().put(LEVEL, Cooked.sealed(huge));
        assertThat(outcomeOf(cooked.source(), "level", false).toString()).contains("damaged-scene");
    }

    @Test
    void aSaveTakesUpTheEditsBetweenTwoPackages() throws IOException {
        game.scene("level", entity("a", "'Speed':{'x':1,'y':1}"));
        try (SceneManager first =
                game.builder(cook(AssetSource.folder(game.root)).source()).build()) {
            first.loadNow("level");
            first.world().set(first.world().findByGuid("a"), new Speed(5, 1));
            first.await(first.saveGames(folder).save("slot"));
        }
        game.scene("level", entity("a", "'Speed':{'x':2,'y':2}"), entity("b", ""));
        try (SceneManager second =
                game.builder(cook(AssetSource.folder(game.root)).source()).build()) {
            assertThat(second.await(second.saveGames(folder).load("slot")).edits())
                    .hasSize(3);
            assertThat(second.world().get(second.world().findByGuid("a"), Speed.class))
                    .isEqualTo(new Speed(5, 2));
        }
    }
}
