package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.saved;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdditiveTest {
    private final List<Object> log = new ArrayList<>();
    private GameFolder game;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder.resolve("project"));
        game.scene("level", entity("wolf", "'Chase':{'preyId':'sheep','pace':7}"));
        game.scene("cells/field", entity("sheep", "'Health':{}"), entity("coin", ""));
        scenes = game.builder().workers(Runnable::run).build();
        world = scenes.world();
        scenes.loadNow("level");
        game.problems.clear();
    }

    @Test
    void referencesBindOnArrivalAndWaitAgainAfterAnUnload() {
        long wolf = world.findByGuid("wolf");
        world.onAdd(Chase.class, entity -> log.add("chase"));
        world.onRemove(Chase.class, (entity, old) -> log.add("stop"));
        scenes.unloading().connect(scene -> log.add("leaving with " + scene.roots().length));
        for (int visit = 0; visit < 2; visit++) {
            scenes.await(scenes.loadAdditive("cells/field"));
            assertThat(world.get(wolf, Chase.class)).isEqualTo(new Chase(world.findByGuid("sheep"), 7));
            scenes.await(scenes.unload(guid("cells/field")));
            assertThat(world.has(wolf, Chase.class)).isFalse();
        }

        assertThat(log)
                .containsExactly("chase", "leaving with 2", "stop", "chase", "leaving with 2", "stop")
                .inOrder();
        assertThat(saved(scenes).findValuesAsText("preyId")).containsExactly("sheep");
        assertThrows(IllegalArgumentException.class, () -> scenes.unload("level"));
    }

    @Test
    void aScenesSystemsRunOnlyWhileItIsActiveAndSleepHidesItsEntities() {
        scenes.systems().group("update").addFor("cells/field", (each, dt) -> log.add("run"));
        world.onActivation(Health.class, (entity, active) -> log.add(active));
        scenes.update(0);
        Scene field = scenes.await(scenes.loadAdditive("cells/field")).scene();
        scenes.update(0);
        field.pause();
        scenes.update(0);
        assertThat(world.query(Health.class).count()).isEqualTo(1);
        field.sleep();
        scenes.update(0);
        field.spawn(entity -> world.set(entity, new Speed(0, 0)));
        assertThat(scenes.state("cells/field")).isEqualTo(Scene.State.SLEEPING);
        assertThat(world.query(Health.class).count() + world.query(Speed.class).count())
                .isEqualTo(0);
        assertThat(GameFolder.text(scenes, field)).doesNotContain("false");
        field.wake();
        scenes.update(0);

        assertThat(log).containsExactly("run", false, true, "run").inOrder();
    }

    @Test
    void aLoadThatIsOvertakenCommitsNothing() {
        scenes.loaded().connect(log::add);
        CompletableFuture<LoadResult> byUnload = scenes.loadAdditive("cells/field");
        scenes.unload(guid("cells/field"));
        scenes.update(0);
        assertThat(byUnload.isCancelled()).isTrue();
        assertThat(log).isEmpty();

        CompletableFuture<LoadResult> byLoad = scenes.loadAdditive("cells/field");
        Scene field = scenes.await(scenes.loadAdditive("cells/field")).scene();
        assertThat(byLoad.isCancelled()).isTrue();
        assertThat(scenes.await(scenes.loadAdditive(guid("cells/field"))).scene())
                .isSameInstanceAs(field);
        assertThat(log).containsExactly(field);
    }

    @Test
    void aSwapDropsAdditiveScenesUnlessTheyArePersistent() {
        game.scene("hud", entity("bar", ""));
        scenes.await(scenes.loadAdditive("hud", LoadOptions.defaults().persistent()));
        scenes.await(scenes.loadAdditive("cells/field"));
        long bar = world.findByGuid("bar");
        scenes.loadNow("level");

        assertThat(scenes.loadedScenes().toString()).isEqualTo("[level, hud]");
        assertThat(world.isAlive(bar)).isTrue();
        scenes.loadNow("level", LoadOptions.newGame());
        assertThat(scenes.isLoaded("hud")).isFalse();
    }

    @Test
    void aCollectedCoinStaysCollectedUntilANewGame() {
        scenes.onEnter("cells/field", scene -> log.add("from its file"));
        scenes.await(scenes.loadAdditive("cells/field", LoadOptions.defaults().rememberChanges()));
        world.destroy(world.findByGuid("coin"));
        // Asked for before the unload has taken effect, so the load must notice what that remembers.
        scenes.unload("cells/field");
        scenes.await(scenes.loadAdditive("cells/field"));
        assertThat(world.findByGuid("coin")).isEqualTo(World.NONE);
        scenes.loadNow("level");
        scenes.loadNow("cells/field");
        assertThat(world.findByGuid("coin")).isEqualTo(World.NONE);

        scenes.loadNow("level", LoadOptions.newGame());
        scenes.await(scenes.loadAdditive("cells/field"));
        assertThat(world.findByGuid("coin")).isNotEqualTo(World.NONE);
        assertThat(log).hasSize(2);
    }

    @Test
    void aReloadKeepsTheOldCopyUntilTheNewOneIsWhole() {
        Scene old = scenes.await(scenes.loadAdditive(
                        "cells/field", LoadOptions.defaults().persistent()))
                .scene();
        old.pause();
        game.write("scenes/cells/field.scene.json", "{");
        assertThrows(RuntimeException.class, () -> scenes.await(scenes.reloadAdditive(old, LoadOptions.defaults())));
        assertThat(scenes.scene("cells/field")).isSameInstanceAs(old);

        game.scene("cells/field", entity("sheep", "'Health':{'points':3}"));
        world.onRemove(Chase.class, (entity, chase) -> log.add(chase));
        Scene fresh =
                scenes.await(scenes.reloadAdditive(old, LoadOptions.defaults())).scene();
        assertThat(world.get(world.get(world.findByGuid("wolf"), Chase.class).preyId(), Health.class)
                        .points())
                .isEqualTo(3);
        assertThat(List.of(fresh.state(), fresh.isPersistent(), old.state()))
                .containsExactly(Scene.State.PAUSED, true, Scene.State.UNLOADED)
                .inOrder();
        assertThat(log).isEmpty();
    }

    @Test
    void keepingWhatIsLoadedReadsOnlyTheScenesThatJoin() {
        game.scene("rig", entity("camera", ""));
        long wolf = world.findByGuid("wolf");
        LoadedScene.of(scenes.primary()).document.setHeader("baseScene", GameFolder.json("'" + guid("rig") + "'"));
        byte[] unsaved =
                game.read("scenes/rig.scene.json").replace("camera", "drone").getBytes(StandardCharsets.UTF_8);
        Facades.inside(scenes).unsaved().readFrom(path -> path.equals("scenes/rig.scene.json") ? unsaved : null);
        scenes.loadNow("level", LoadSettings.set(LoadOptions.defaults(), rules -> rules.keepsLoaded = true));

        assertThat(scenes.loadedScenes().toString()).isEqualTo("[rig, level]");
        assertThat(world.isAlive(wolf)).isTrue();
        assertThat(world.findByGuid("drone")).isNotEqualTo(World.NONE);
        assertThat(scenes.builderLike(AssetSource.folder(game.root))
                        .build()
                        .world()
                        .traits()
                        .types())
                .isEqualTo(world.traits().types());
    }

    private static String subscenes(String... items) {
        return ",'subscenes':[" + String.join(",", items) + "]";
    }

    private static String sub(String id, String path, boolean loaded, boolean locked) {
        return "{'id':'%s','path':'%s','loaded':%s,'locked':%s}".formatted(id, path, loaded, locked);
    }

    @Test
    void subscenesComeWithTheirHostPassLocksDownAndStayOutOfItsSave() {
        game.scene("lamps", entity("lamp", ""));
        game.scene("fog", entity("mist", ""));
        game.sceneWith("props", subscenes(sub("l", "scenes/lamps.scene.json", true, false)), entity("crate", ""));
        game.sceneWith(
                "hall",
                subscenes(
                        sub("p", "scenes/props.scene.json", true, true),
                        sub("f", "scenes/fog.scene.json", false, false)),
                entity("door", "'Aim':{'targetId':'lamp'}"));
        game.sceneOn("annex", "hall");
        scenes.loadNow("hall");
        long lamp = world.findByGuid("lamp");

        assertThat(scenes.loadedScenes().toString()).isEqualTo("[hall, props, lamps]");
        assertThat(scenes.scene("lamps").isLocked()).isTrue();
        assertThat(scenes.scene("lamps").host().name()).isEqualTo("props");
        assertThat(world.get(world.findByGuid("door"), Aim.class).targetId()).isEqualTo(lamp);
        assertThat(saved(scenes).findValuesAsText("guid")).containsExactly("door");
        assertThat(saved(scenes).get("subscenes")).hasSize(2);
        scenes.loadNow("annex");
        assertThat(world.isAlive(lamp)).isTrue();
        scenes.loadNow("cells/field");
        assertThat(world.isAlive(lamp)).isFalse();
        assertThat(game.problems).isEmpty();
    }

    @Test
    void badSubscenesAreFindingsAndNothingOutsideIsOpened() throws IOException {
        Path secret = game.root.resolveSibling("secret.scene.json");
        Files.writeString(secret, "{\"version\":12,\"entities\":[{\"guid\":\"secret\"}]}");
        Files.createSymbolicLink(game.root.resolve("scenes/link.scene.json"), secret);
        game.sceneWith(
                "hall",
                subscenes(
                        sub("a", secret.toString(), true, false),
                        sub("b", "../secret.scene.json", true, false),
                        sub("c", "scenes/link.scene.json", true, false),
                        sub("d", "scenes/none.scene.json", true, false),
                        sub("e", "scenes/hall.scene.json", true, false)));
        scenes.loadNow("hall");

        assertThat(game.takeCodes())
                .containsExactly(
                        "subscene-path", "subscene-path", "subscene-path", "missing-subscene", "subscene-cycle");
        assertThat(world.findByGuid("secret")).isEqualTo(World.NONE);
    }
}
