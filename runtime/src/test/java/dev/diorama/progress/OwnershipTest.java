package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Persistent;
import dev.diorama.scene.LoadOptions;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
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
    void aParentInAnotherSceneIsStillRefusedWhereNothingIsCarried() {
        long sign = add("road", REMEMBER).spawn(entity -> {});

        assertThrows(IllegalArgumentException.class, () -> graph.setParent(sign, the("table")));
    }
}
