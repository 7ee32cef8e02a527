package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.saved;
import static dev.diorama.testgame.GameFolder.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Time;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaseSceneTest {
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("engine", entity("clock", "'Time':{}"));
        game.sceneOn("rig", "engine", entity("camera", "'Health':{},'Aim':{'targetId':'hero'}"));
        game.sceneOn("one", "rig", entity("hero", "'Aim':{'targetId':'camera'}"));
        game.sceneOn("two", "rig", entity("hero", "'Speed':{}"));
    }

    private static List<String> roles(SceneManager scenes) {
        return scenes.loadedScenes().stream()
                .map(scene -> scene.name() + " " + scene.role())
                .toList();
    }

    @Test
    void aSharedBaseLivesOnWithItsStateAndItsOneClock() {
        SceneManager scenes = game.load("one");
        World world = scenes.world();
        long camera = world.findByGuid("camera");
        scenes.update(2);
        scenes.loadNow("two");

        assertThat(roles(scenes))
                .containsExactly("engine BASE", "rig BASE", "two PRIMARY")
                .inOrder();
        assertThat(world.get(camera, Aim.class).targetId()).isEqualTo(world.findByGuid("hero"));
        assertThat(world.query(Time.class).count()).isEqualTo(1);
        assertThat(world.get(Time.class).elapsed()).isEqualTo(2.0);
        assertThat(world.get(camera, EntityAttributes.class).sourceScene()).isEqualTo(guid("rig"));
        assertThat(world.get(world.findByGuid("hero"), EntityAttributes.class).sourceScene())
                .isEmpty();
        assertThat(saved(scenes).findValuesAsText("guid")).containsExactly("hero");
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aForcedBaseIsReadAgainAndReferencesFollowIt() {
        SceneManager scenes = game.load("one");
        long camera = scenes.world().findByGuid("camera");
        long clock = scenes.world().findByGuid("clock");
        scenes.loadNow("one", LoadOptions.defaults().forceReloadBases(guid("rig")));

        assertThat(scenes.world().isAlive(camera)).isFalse();
        assertThat(scenes.world().isAlive(clock)).isTrue();
        assertThat(scenes.world()
                        .get(scenes.world().findByGuid("hero"), Aim.class)
                        .targetId())
                .isEqualTo(scenes.world().findByGuid("camera"));
    }

    @Test
    void aSceneChangesRoleFromOneLoadToTheNext() {
        SceneManager scenes = game.load("rig");
        long camera = scenes.world().findByGuid("camera");
        scenes.loadNow("one");
        assertThat(scenes.world().isAlive(camera)).isTrue();
        assertThat(scenes.sceneOf(camera).role()).isEqualTo(Scene.Role.BASE);

        scenes.loadNow("rig");
        assertThat(scenes.world().isAlive(camera)).isFalse();
        assertThat(roles(scenes)).containsExactly("engine BASE", "rig PRIMARY").inOrder();
    }

    @Test
    void cyclesDanglingBasesAndLongChainsWarnAndLoadWhatThereIs() {
        game.sceneOn("ping", "pong");
        game.sceneOn("pong", "ping");
        game.sceneOn("orphan", "nobody");
        for (int link = 0; link < 60; link++) {
            game.sceneOn("link" + link, "link" + (link + 1));
        }

        assertThat(game.load("ping").loadedScenes()).hasSize(2);
        assertThat(saved(game.load("orphan")).get("baseScene").asText()).isEqualTo(guid("nobody"));
        assertThat(game.load("link0").loadedScenes()).hasSize(50);
        assertThat(game.takeCodes())
                .containsExactly("base-cycle", "dangling-base", "base-depth")
                .inOrder();
    }

    @Test
    void duplicatesAndCrossSceneParentsAreReportedAndBothFilesKeepTheirData() {
        game.sceneOn(
                "copy",
                "rig",
                entity("camera", "'Health':{'points':99}"),
                entity("lens", "camera", ""),
                entity("hero", "clock", "'Time':{}"));
        SceneManager scenes = game.load("copy");
        World world = scenes.world();

        assertThat(game.takeCodes()).containsExactly("duplicate-guid", "cross-scene-parent", "duplicate-singleton");
        assertThat(world.get(world.findByGuid("camera"), Health.class).points()).isEqualTo(10);
        assertThat(world.findByGuid("lens")).isEqualTo(World.NONE);
        assertThat(world.singleton(Time.class)).isEqualTo(world.findByGuid("clock"));
        assertThat(saved(scenes).findValuesAsText("parentId"))
                .containsExactly("", "camera", "clock")
                .inOrder();
        assertThat(text(scenes)).contains("\"points\": 99");
        assertThrows(
                IllegalArgumentException.class,
                () -> scenes.graph().setParent(world.spawn(), world.findByGuid("camera")));
    }

    @Test
    void aSubtreeMovedToABaseIsSavedAndKeptWithIt() {
        SceneManager scenes = game.load("one");
        long lamp = scenes.world().spawn(EntityAttributes.named("lamp"));
        long bulb = scenes.world().spawnChild(lamp, EntityAttributes.named("bulb"));
        scenes.moveToScene(lamp, scenes.scene("rig"));
        scenes.loadNow("two");

        assertThat(scenes.world().isAlive(bulb)).isTrue();
        assertThat(text(scenes, scenes.scene("rig"))).containsMatch("(?s)camera.*lamp.*bulb");
    }

    @Test
    void everySceneSavesTheSameBytesAfterAnySwapsAsAfterAColdLoad() {
        game.prefab(
                "lamp",
                GameFolder.row(1, 0, "lamp", "'Speed':{'x':1}"),
                GameFolder.row(2, 1, "bulb", "'Aim':{'targetId':1}"));
        String player = entity("player", "'Persistent':true,'Chase':{'preyId':'camera'},'Odd':{'n':1.0}");
        game.sceneOn(
                "rig",
                "engine",
                entity("camera", "'Health':{},'Chase':{'preyId':'hero'}"),
                GameFolder.instance("lamp", "lamp", "'overrides':{'1':{'Speed':{'x':1}}}"));
        game.sceneOn("three", "one", player, entity("pack", "player", ""), entity("camera", ""));
        game.sceneOn(
                "four",
                "engine",
                entity("hero", "'Aim':{'targetId':'pack'}"),
                player,
                GameFolder.instance("lamp", "lamp", ""));
        game.scene("five", entity("rock", "'Route':{'stops':[{'placeId':'player'}]}"));
        List<String> names = List.of("engine", "rig", "one", "two", "three", "four", "five");
        Map<String, String> cold = new HashMap<>();
        names.forEach(name -> cold.put(name, text(game.load(name))));

        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            SceneManager scenes = game.builder().build();
            for (int swap = 0; swap < 40; swap++) {
                scenes.loadNow(names.get(random.nextInt(names.size())));
                for (Scene scene : scenes.loadedScenes()) {
                    assertWithMessage("%s in %s, seed %s", scene, scenes.loadedScenes(), seed)
                            .that(text(scenes, scene))
                            .isEqualTo(cold.get(scene.name()));
                }
            }
        }
    }
}
