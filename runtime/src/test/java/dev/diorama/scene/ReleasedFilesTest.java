package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.asset.AssetSource;
import dev.diorama.core.Time;
import dev.diorama.core.Transform;
import dev.diorama.internal.format.Guids;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Score;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that each release wrote. They are never regenerated: every later version must open them whole. */
class ReleasedFilesTest {
    private static GameFolder filesOf(String release) {
        return new GameFolder(Path.of("src/test/resources/released", release));
    }

    private static void assertIsTheYard(SceneManager scenes) {
        World world = scenes.world();
        long cart = world.findByGuid("cart");
        long cap = world.findByGuid(Guids.hash("cart|2.2"));

        assertThat(world.get(cart, Transform.class)).isEqualTo(Transform.at(1.5f, -0f, 3));
        assertThat(world.get(cart, Route.class).stops()).containsExactly(new Route.Stop(cap, 2));
        assertThat(world.get(scenes.prefabs().member(cart, 2), Speed.class)).isEqualTo(new Speed(7, 8));
        assertThat(scenes.prefabs().member(cart, 3)).isEqualTo(World.NONE);
        assertThat(scenes.graph().parent(cap)).isEqualTo(world.findByGuid("shed"));
        assertThat(scenes.graph().parent(world.findByGuid("flag"))).isEqualTo(cart);
        assertThat(world.get(Score.class)).isEqualTo(new Score(Long.MIN_VALUE, Double.NaN));
        assertThat(GameFolder.text(scenes)).containsMatch("(?s)\"elsewhere\".*\"Future\": \\{\\s*\"n\": 1.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void aSceneAndItsPrefabsOpenWhole(String release) {
        GameFolder game = filesOf(release);
        SceneManager scenes = game.builder().build();
        scenes.loadNow("yard", LoadOptions.defaults().strictPrefabs());

        assertIsTheYard(scenes);
        assertThat(game.takeCodes()).containsExactly("unknown-trait", "dangling-reference");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void aPackageOpensWhole(String release) {
        GameFolder game = filesOf(release);
        SceneManager scenes = game.builder(AssetSource.classpath("released/" + release + "-package"))
                .build();
        scenes.loadNow("yard", LoadOptions.defaults().strictPrefabs());

        assertIsTheYard(scenes);
        assertThat(game.takeCodes()).containsExactly("unknown-trait", "dangling-reference");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1.0", "0.2.0"})
    void aSaveOpensWhole(String release) {
        GameFolder game = filesOf(release);
        SceneManager scenes = game.builder().build();
        SaveGames saves = scenes.saveGames(game.root.resolve("saves"));
        scenes.await(saves.load("one"));

        assertIsTheYard(scenes);
        assertThat(saves.list().stream()
                        .map(slot -> slot.name() + ": " + slot.summary())
                        .toList())
                .containsExactly("one: In the yard", "Put Down: A bone in the cellar");
        assertThat(scenes.world().get(Time.class).elapsed()).isEqualTo(2.5);
        scenes.await(scenes.loadAdditive("cellar"));
        assertThat(scenes.world().get(scenes.world().findByGuid("rat"), Health.class))
                .isEqualTo(new Health(1));
    }

    @Test
    void aSaveInFormat2TakesUpAnEditOfItsLevel(@TempDir Path folder) {
        GameFolder released = filesOf("0.2.0");
        GameFolder game = new GameFolder(folder);
        for (String file : List.of("prefabs/cart.prefab.json", "prefabs/wheel.prefab.json", "scenes/yard.scene.json")) {
            game.write(
                    file,
                    released.read(file)
                            .replace(
                                    "\"entities\": [",
                                    file.startsWith("scenes")
                                            ? "\"entities\": [" + GameFolder.entity("well", "") + ","
                                            : "\"entities\": ["));
        }
        SceneManager scenes = game.builder().build();
        scenes.await(scenes.saveGames(released.root.resolve("saves")).load("one"));

        assertIsTheYard(scenes);
        assertThat(scenes.world().findByGuid("well")).isNotEqualTo(World.NONE);
    }

    @Test
    void aSaveInFormat1FindsItsMovedScenesAndKeepsWhatWasPutDown(@TempDir Path folder) throws IOException {
        GameFolder released = filesOf("0.1.0");
        GameFolder game = new GameFolder(folder);
        for (String file : List.of(
                "prefabs/cart.prefab.json",
                "prefabs/wheel.prefab.json",
                "scenes/yard.scene.json",
                "scenes/cellar.scene.json")) {
            game.write(file.replace("scenes/", "scenes/farm/"), released.read(file));
        }
        SceneManager scenes = game.builder().build();
        World world = scenes.world();
        scenes.await(scenes.saveGames(released.root.resolve("saves")).load("Put Down"));
        assertThat(scenes.sceneOf(world.findByGuid("bone")).name()).isEqualTo("farm/cellar");

        byte[] current = scenes.snapshots().take().toJson();
        scenes.await(scenes.snapshots().load(Snapshot.fromJson("format 2", current)));
        assertThat(scenes.loadNow("farm/yard").scene().wasRestored()).isTrue();
        assertIsTheYard(scenes);
        scenes.loadNow("farm/cellar");
        assertThat(world.get(world.findByGuid("bone"), Health.class)).isEqualTo(new Health(5));
        assertThat(world.get(world.findByGuid("pet"), Health.class)).isEqualTo(new Health(4));
    }
}
