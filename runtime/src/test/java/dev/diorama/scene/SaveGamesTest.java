package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.state;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Time;
import dev.diorama.core.TransformRef;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.ChildJvm;
import dev.diorama.testgame.Fuse;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.SpeedView;
import dev.diorama.world.World;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveGamesTest {
    private GameFolder game;
    private Path saveFolder;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder.resolve("project"));
        saveFolder = folder.resolve("saves");
        game.prefab(
                "orb",
                GameFolder.row(1, 0, "orb", "'Transform':{},'Speed':{'x':0.3}"),
                GameFolder.row(2, 1, "glow", "'Aim':{'targetId':1}"));
        game.scene(
                "level",
                entity("hero", "'Transform':{},'Speed':{'x':1.1},'Health':{},'Future':{'n':1.50}"),
                entity("rat", "'Health':{'points':3}"));
        game.scene("cell", entity("coin", ""));
        scenes = game.load("level");
        world = scenes.world();
    }

    @Test
    void aSaveHoldsSpawnsDeathsLinksMemoriesAndUnknownData() {
        scenes.await(scenes.loadAdditive("cell", LoadOptions.defaults().rememberChanges()));
        world.destroy(world.findByGuid("coin"));
        scenes.await(scenes.unload("cell"));
        world.destroy(world.findByGuid("rat"));
        String orb = world.guid(scenes.await(scenes.prefabs().instantiate("orb", Placement.at(1, 2, 3))));
        Map<String, String> before = state(scenes);

        // docs:begin saves-slots
        SaveGames saves = scenes.saveGames(saveFolder);
        CompletableFuture<SaveSlot> written = saves.save("quick", "Cellar, 3 lives");
        // docs:end saves-slots

        world.destroy(world.findByGuid("hero"));
        scenes.await(saves.load("quick"));
        assertThat(written.join().summary()).isEqualTo("Cellar, 3 lives");
        assertThat(state(scenes)).isEqualTo(before);
        assertThat(scenes.prefabs().member(world.findByGuid(orb), 2)).isNotEqualTo(World.NONE);
        scenes.await(scenes.loadAdditive("cell"));
        assertThat(world.findByGuid("coin")).isEqualTo(World.NONE);
    }

    @Test
    void slotsWithAnyNameAreListedNewestFirstAndDeletedAndClosingFinishesThem() throws IOException {
        SaveGames saves = scenes.saveGames(saveFolder);
        assertThat(saves.list()).isEmpty();
        List<CompletableFuture<SaveSlot>> pending = Stream.of("../up", "слот 1*", "CON")
                .map(name -> saves.save(name, "in " + name))
                .toList();
        scenes.close();

        assertThat(pending.stream().allMatch(CompletableFuture::isDone)).isTrue();
        assertThat(saves.list().stream().map(SaveSlot::name).toList())
                .containsExactly("CON", "слот 1*", "../up")
                .inOrder();
        assertThat(saves.list().get(0).summary()).isEqualTo("in CON");
        assertThat(saves.delete("../up")).isTrue();
        assertThat(saves.delete("../up")).isFalse();
        try (Stream<Path> files = Files.list(saveFolder)) {
            assertThat(files.count()).isEqualTo(2);
        }
    }

    @Test
    void aSaveCutOrChangedAtAnyByteIsRefusedByNameOrLoadsWhole() throws IOException {
        SaveGames saves = scenes.saveGames(saveFolder);
        scenes.await(saves.save("one"));
        Path file = saveFolder.resolve("slot-one.save");
        byte[] good = Files.readAllBytes(file);
        Map<String, String> before = state(scenes);
        for (int at = 0; at < good.length; at++) {
            Files.write(file, Arrays.copyOf(good, at));
            assertThat(assertThrows(ProblemException.class, () -> scenes.await(saves.load("one"))))
                    .hasMessageThat()
                    .contains("damaged-save: The save \"one\"");
            byte[] flipped = good.clone();
            flipped[at] ^= 0x10;
            Files.write(file, flipped);
            try {
                scenes.await(saves.load("one"));
            } catch (ProblemException refusal) {
                assertThat(refusal.problem().code()).isEqualTo("damaged-save");
            }
            assertThat(state(scenes)).isEqualTo(before);
        }
        Files.write(file, new byte[3]);
        assertThat(saves.list().get(0).damaged()).isTrue();
    }

    @Test
    void aWriteThatFailsAtAnyByteLeavesThePreviousSave() throws IOException {
        SaveGames saves = scenes.saveGames(saveFolder);
        scenes.await(saves.save("one"));
        Map<String, String> before = state(scenes);
        world.destroy(world.findByGuid("rat"));
        scenes.await(saves.save("two"));
        byte[] newer = Files.readAllBytes(saveFolder.resolve("slot-two.save"));
        for (int at = 0; at <= newer.length; at++) {
            int written = at;
            assertThrows(
                    IOException.class,
                    () -> AtomicFiles.write(saveFolder.resolve("slot-one.save"), out -> {
                        out.write(newer, 0, written);
                        out.flush();
                        throw new IOException("the disk is full");
                    }));
            scenes.await(saves.load("one"));
            assertThat(state(scenes)).isEqualTo(before);
        }
    }

    @Test
    void aSaveThatFailsToEncodeLeavesThePreviousOneAndTheSceneFile() throws IOException {
        SaveGames saves = scenes.saveGames(saveFolder);
        scenes.await(saves.save("one", "good"));
        String scene = game.read("scenes/level.scene.json");
        world.spawn(new Fuse("lit"));

        assertThrows(IllegalStateException.class, () -> scenes.await(saves.save("one", "bad")));
        assertThrows(IllegalStateException.class, scenes::save);
        assertThat(game.read("scenes/level.scene.json")).isEqualTo(scene);
        assertThat(saves.list().get(0).summary()).isEqualTo("good");
    }

    /** Saves for ever, each time with all of its entities at one value. */
    public static final class Saver {
        public static void main(String[] arguments) {
            SceneManager scenes = new GameFolder(Path.of(arguments[0])).load("cell");
            for (int at = 0; at < 3000; at++) {
                scenes.world().spawn(new Health(0));
            }
            for (int round = 1; round < 10_000; round++) {
                Health health = new Health(round);
                scenes.world()
                        .query(Health.class)
                        .forEach(entity -> scenes.world().set(entity, health));
                scenes.await(scenes.saveGames(Path.of(arguments[1])).save("one"));
                System.out.println("saved");
            }
        }

        private Saver() {}
    }

    @Test
    void aProcessKilledWhileSavingLeavesAWholeSave() throws IOException, InterruptedException {
        for (int run = 0; run < 3; run++) {
            Process process = ChildJvm.start(List.of(), Saver.class, game.root.toString(), saveFolder.toString());
            assertThat(new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8)).readLine())
                    .isEqualTo("saved");
            // The temporary file shows that the next save is being written right now.
            while (process.isAlive() && saveFolder.toFile().list().length < 2) {
                Thread.onSpinWait();
            }
            process.destroyForcibly().waitFor();
            scenes.await(scenes.saveGames(saveFolder).load("one"));

            List<Health> values = Arrays.stream(world.query(Health.class).toArray())
                    .mapToObj(entity -> world.get(entity, Health.class))
                    .toList();
            assertThat(values).hasSize(3000);
            assertThat(values.stream().distinct().count()).isEqualTo(1);
            assertThat(saveFolder.toFile().list()).asList().containsExactly("slot-one.save");
        }
    }

    private static void addRules(SceneManager scenes) {
        Prefab orb = scenes.await(scenes.prefabs().load("orb"));
        scenes.systems()
                .group("physics")
                .fixedStep(0.02f, 5)
                .add((world, dt) -> world.query(Speed.class).forEach(entity -> {
                    TransformRef pose = TransformRef.of(world, entity);
                    pose.x(pose.x() + SpeedView.of(world, entity).x() * dt)
                            .y((float) world.get(Time.class).elapsed());
                }));
        scenes.systems().add((world, dt) -> {
            long frame = world.get(Time.class).frame();
            if (frame % 7 == 0) {
                long root = orb.instantiate(
                        Placement.asAuthored().initialisedBy(entity -> world.setGuid(entity, "orb" + frame)));
                world.set(world.findByGuid("hero"), new Aim(scenes.prefabs().member(root, 2), 0));
                world.destroy(world.findByGuid("orb" + (frame - 21)));
            }
        });
    }

    private static void play(SceneManager scenes) {
        for (int frame = 0; frame < 50; frame++) {
            scenes.update(0.017f);
        }
    }

    /** Loads a save, plays on, and prints the world. */
    public static final class Resumer {
        public static void main(String[] arguments) {
            SceneManager scenes =
                    new GameFolder(Path.of(arguments[0])).builder().build();
            addRules(scenes);
            scenes.await(scenes.saveGames(Path.of(arguments[1])).load("one"));
            play(scenes);
            System.out.print(state(scenes));
        }

        private Resumer() {}
    }

    @Test
    void playingOnInANewProcessGivesTheSameStateAsPlayingStraightThrough() throws IOException, InterruptedException {
        addRules(scenes);
        play(scenes);
        scenes.await(scenes.saveGames(saveFolder).save("one"));
        play(scenes);

        assertThat(ChildJvm.run(
                        List.of("-Duser.language=tr", "-Duser.country=TR"),
                        Resumer.class,
                        game.root.toString(),
                        saveFolder.toString()))
                .isEqualTo(state(scenes).toString());
    }

    @Test
    void aSaveLoadsAfterTraitsWereRenamedExtendedOrRemoved() {
        String older = new String(scenes.snapshots().take().toJson(), UTF_8)
                .replace("\"Health\"", "\"Life\"")
                .replace("\"points\"", "\"hitPoints\"")
                .replaceAll("(\"x\": 1.1),\\s*\"y\": 0", "$1");
        Map<String, String> before = state(scenes);
        scenes.await(scenes.snapshots().load(Snapshot.fromJson("older", older.getBytes(UTF_8))));
        assertThat(state(scenes)).isEqualTo(before);

        scenes.await(scenes.saveGames(saveFolder).save("one"));
        SceneManager bare =
                SceneManager.builder(game.root).problems(problem -> {}).build();
        bare.await(bare.saveGames(saveFolder).load("one"));
        assertThat(state(bare)).isEqualTo(before);
        assertThat(assertThrows(
                        ProblemException.class,
                        () -> Snapshot.fromJson(
                                "newer",
                                older.replace("\"snapshotVersion\": 2", "\"snapshotVersion\": 3")
                                        .getBytes(UTF_8))))
                .hasMessageThat()
                .containsMatch("version 3.*version 2");
    }
}
