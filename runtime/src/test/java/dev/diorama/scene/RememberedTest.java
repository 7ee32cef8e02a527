package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.testgame.Aim;
import dev.diorama.testgame.AimRef;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.World;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is, and is not, there on coming back to a scene. */
class RememberedTest {
    private GameFolder game;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene(
                "town",
                entity("hero", "'Persistent':true"),
                entity("coin", ""),
                entity("box", ""),
                entity("gem", "box", ""));
        game.scene("cave", entity("key", ""));
        game.sceneOn("shop", "town");
        scenes = game.load("town");
        world = scenes.world();
    }

    private boolean exists(String guid) {
        return world.findByGuid(guid) != World.NONE;
    }

    @Test
    void changesLastThroughAChangeOfRoleAndEndWithARestart() {
        scenes.primary().setRemembersChanges(true);
        world.destroy(world.findByGuid("coin"));
        scenes.loadNow("shop");
        scenes.loadNow("town");
        assertThat(exists("coin")).isFalse();

        scenes.loadNow("town");
        assertThat(exists("coin")).isTrue();
        assertThat(scenes.primary().remembersChanges()).isTrue();
    }

    @Test
    void aSubsceneThatTwoLevelsShareKeepsItsChanges() {
        String listsCave = ",'subscenes':[{'id':'c','path':'scenes/cave.scene.json','loaded':true}]";
        game.sceneWith("east", listsCave);
        game.sceneWith("west", listsCave);
        scenes.loadNow("east");
        scenes.scene("cave").setRemembersChanges(true);
        world.destroy(world.findByGuid("key"));
        scenes.loadNow("west");

        assertThat(exists("key")).isFalse();
        assertThat(scenes.scene("cave").host().name()).isEqualTo("west");
    }

    @Test
    void aCarriedEntityThatDiedElsewhereStaysDead() {
        scenes.primary().setRemembersChanges(true);
        scenes.loadNow("cave");
        world.destroy(world.findByGuid("hero"));
        scenes.loadNow("town");

        assertThat(exists("hero")).isFalse();
    }

    @Test
    void carryingAParentAwayDoesNotCostItsFileTheChildren() {
        long box = world.findByGuid("box");
        scenes.graph().setParent(world.findByGuid("gem"), World.NONE);
        scenes.graph().setParent(box, world.findByGuid("hero"));
        scenes.loadNow("cave");
        scenes.loadNow("town");

        assertThat(scenes.graph().parent(world.findByGuid("gem"))).isEqualTo(box);
        assertThat(GameFolder.saved(scenes).findValuesAsText("guid"))
                .containsExactly("hero", "coin", "box", "gem")
                .inOrder();
    }

    @Test
    void aCarriedPlayerPicksUpAnItemOfAnotherLevel() {
        scenes.loadNow("cave");
        long hero = world.findByGuid("hero");
        long key = world.findByGuid("key");
        scenes.moveToScene(key, scenes.sceneOf(hero));
        scenes.graph().setParent(key, hero);
        scenes.loadNow("town");

        assertThat(scenes.graph().children(hero)).asList().containsExactly(key);
    }

    @Test
    void aReferenceWrittenLongAfterTheLoadStillWaitsForItsTarget() {
        long coin = world.findByGuid("coin");
        world.set(coin, new Aim(coin, 0));
        for (int visit = 0; visit < 2; visit++) {
            scenes.await(scenes.loadAdditive("cave"));
            AimRef.of(world, coin).targetId(visit == 0 ? coin : world.findByGuid("key"));
            scenes.await(scenes.unload("cave"));
        }
        scenes.await(scenes.loadAdditive("cave"));

        assertThat(world.get(coin, Aim.class).targetId()).isEqualTo(world.findByGuid("key"));
    }
}
