package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;
import static dev.diorama.testgame.GameFolder.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Persistent;
import dev.diorama.scene.LoadOptions;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnershipTest extends RunningGame {
    @BeforeEach
    void carryTheGemToTheCave() {
        game.scene("town", entity("hero", "'Persistent':true"), entity("gem", "hero", "'Health':{}"));
        game.scene("cave", entity("table", ""), entity("bat", "'Speed':{}"));
        game.scene("road");
        scenes.loadNow("town", REMEMBER);
        scenes.loadNow("cave", REMEMBER);
    }

    private void assertLiesInTheCave(String guid) {
        scenes.loadNow("town");
        assertThat(present()).doesNotContain(guid);
        save();
        resume();
        scenes.loadNow("cave");
        assertThat(scenes.sceneOf(the(guid))).isSameInstanceAs(scenes.primary());
    }

    @Test
    void anItemThatIsPutDownLiesThere() {
        graph.setParentKeepingLocal(the("gem"), World.NONE);
        assertLiesInTheCave("gem");
    }

    @Test
    void anItemCanBePutOnSomethingAndPickedUpAgain() {
        graph.setParent(the("gem"), the("table"));
        graph.setParent(the("gem"), the("hero"));
        assertThat(scenes.sceneOf(the("gem")).name()).isEqualTo("town");
        graph.setParent(the("gem"), the("table"));
        assertLiesInTheCave("gem");
    }

    @Test
    void aCompanionThatStopsBeingPersistentStaysThere() {
        world.remove(the("hero"), Persistent.class);
        assertLiesInTheCave("gem");
    }

    @Test
    void anItemThatWasHandedToThePlayersSceneAndNeverPickedUpStays() {
        scenes.unloading()
                .connect(scene -> scenes.moveToScene(the("bat"), scenes.sceneOf(the("hero"))))
                .once();
        assertLiesInTheCave("bat");
    }

    @Test
    void whatARemoveHookDropsDuringADoorLandsInTheNextLevel() {
        world.onRemove(Speed.class, (entity, old) -> graph.setParent(the("gem"), World.NONE));
        scenes.loadNow("road");

        assertThat(scenes.sceneOf(the("gem")).name()).isEqualTo("road");
    }

    @Test
    void anItemThatGoesBackToASceneWhichHasReadItAgainIsThereOnce() {
        scenes.loadNow("cave", LoadOptions.defaults());
        scenes.primary().setRemembersChanges(false);
        graph.setParent(the("bat"), the("hero"));
        scenes.loadNow("road");
        scenes.loadNow("cave");
        graph.setParent(the("bat"), World.NONE);

        assertThat(GameFolder.saved(scenes).findValuesAsText("guid")).containsExactly("table", "bat");
    }

    @Test
    void aSceneThatForgetsDoesNotMakeAgainWhatLiesInOneThatRemembers() {
        game.scene("shed", entity("shelf", ""), entity("spade", "'Health':{}"));
        game.sceneOn("yard", "shed");
        for (String level : List.of("cave", "yard")) {
            scenes.loadNow("town", LoadOptions.newGame());
            scenes.loadNow("shed");
            world.set(the("spade"), new Health(99));
            graph.setParent(the("spade"), the("hero"));
            scenes.loadNow(level, REMEMBER);
            graph.setParent(the("spade"), World.NONE);
            scenes.loadNow(level.equals("cave") ? "shed" : "road");
            assertThat(present()).doesNotContain("spade");
            save();
            resume();
            scenes.loadNow("road");

            scenes.loadNow(level);
            assertThat(scenes.sceneOf(the("spade")).name()).isEqualTo(level);
            assertThat(world.get(the("spade"), Health.class).points()).isEqualTo(99);
            scenes.loadNow("road");
            scenes.loadNow("shed");
            assertThat(present()).doesNotContain("spade");
            assertThat(text(scenes)).contains("spade");
            assertThat(game.problems).isEmpty();
        }
    }

    private void writePlayerPrefab() {
        game.prefab("player", row(1, 0, "player", "'Persistent':true"), row(2, 1, "knife", "'Health':{}"));
    }

    @Test
    void aMemberThatIsPutDownLiesInALevelWithItsOwnCopyOfThePlayer() {
        writePlayerPrefab();
        game.scene("home", instance("player", "player", ""));
        game.scene("mine", instance("player", "player", ""), entity("hat", "player", "'Aim':{'targetId':'player'}"));
        scenes.loadNow("home", LoadOptions.newGame());
        scenes.loadNow("mine", REMEMBER);
        long knife = graph.findByName("knife");
        String guid = world.guid(knife);
        world.set(knife, new Health(77));
        graph.setParent(knife, World.NONE);

        for (int visit = 0; visit < 2; visit++) {
            scenes.loadNow("road");
            scenes.loadNow("mine");
            save();
            resume();
            assertThat(present()).containsExactly("player", guid);
            assertThat(world.get(the(guid), Health.class).points()).isEqualTo(77);
        }
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aPlayerWhosePrefabIsMissingForOneRunIsStillCarried() throws IOException {
        writePlayerPrefab();
        game.scene("home", instance("player", "player", ""));
        scenes.loadNow("home", LoadOptions.newGame());
        world.set(graph.findByName("knife"), new Health(77));
        scenes.loadNow("cave");
        save();
        Files.delete(game.root.resolve("prefabs/player.prefab.json"));
        resume();
        scenes.loadNow("road");
        save();
        writePlayerPrefab();
        resume();

        assertThat(world.get(graph.findByName("knife"), Health.class).points()).isEqualTo(77);
    }

    @Test
    void aParentInAnotherSceneIsStillRefusedWhereNothingIsCarried() {
        long sign = add("road", REMEMBER).spawn(entity -> {});

        assertThrows(IllegalArgumentException.class, () -> graph.setParent(sign, the("table")));
    }
}
