package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.core.Time;
import dev.diorama.core.Transform;
import dev.diorama.format.Guids;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Score;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
import java.nio.file.Path;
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
    @ValueSource(strings = "0.1.0")
    void aSceneAndItsPrefabsOpenWhole(String release) {
        GameFolder game = filesOf(release);
        SceneManager scenes = game.builder().build();
        scenes.loadNow("yard", LoadOptions.defaults().strictPrefabs());

        assertIsTheYard(scenes);
        assertThat(game.takeCodes()).containsExactly("unknown-trait", "dangling-reference");
    }

    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void aSaveOpensWhole(String release) {
        GameFolder game = filesOf(release);
        SceneManager scenes = game.builder().build();
        SaveGames saves = scenes.saveGames(game.root.resolve("saves"));
        scenes.await(saves.load("one"));

        assertIsTheYard(scenes);
        assertThat(saves.list().get(0).summary()).isEqualTo("In the yard");
        assertThat(scenes.world().get(Time.class).elapsed()).isEqualTo(2.5);
        scenes.await(scenes.loadAdditive("cellar"));
        assertThat(scenes.world().get(scenes.world().findByGuid("rat"), Health.class))
                .isEqualTo(new Health(1));
    }
}
