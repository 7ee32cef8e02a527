package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.core.Time;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Scene;
import dev.diorama.scene.Snapshot;
import dev.diorama.scene.SystemGroup;
import dev.diorama.testgame.Health;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Snapshots that meet other scenes than those that they were taken with. */
class ApplyAcrossScenesTest extends RunningGame {
    @BeforeEach
    void writeScenes() {
        game.scene("town", entity("hero", "'Persistent':true,'Health':{}"), entity("smith", ""));
        game.scene("cave", entity("bat", ""));
        game.scene("hut", entity("key", ""), entity("coin", ""));
    }

    private Snapshot take() {
        return scenes.snapshots().take();
    }

    private List<String> rootsOf(String scene) {
        return Arrays.stream(scenes.scene(scene).roots())
                .mapToObj(world::guid)
                .filter(present()::contains)
                .toList();
    }

    @Test
    void aCheckpointFromBeforeADoorLeavesTheLevelAloneAndItsEntitiesInTheirOwn() {
        scenes.loadNow("cave");
        Snapshot checkpoint = take();
        scenes.loadNow("hut");
        scenes.snapshots().apply(checkpoint);
        save();
        resume();

        assertThat(rootsOf("hut")).containsExactly("key", "coin");
        assertThat(scenes.sceneOf(the("bat")).name()).isEqualTo("cave");
    }

    @Test
    void aSnapshotOfWhatWasCarriedOutOfALevelDoesNotDestroyThatLevel() {
        scenes.loadNow("town");
        scenes.loadNow("cave", REMEMBER);
        Snapshot checkpoint = take();
        scenes.loadNow("town");
        world.set(the("hero"), new Health(1));
        scenes.snapshots().apply(checkpoint);

        assertThat(present()).containsExactly("hero", "smith");
        assertThat(world.get(the("hero"), Health.class).points()).isEqualTo(10);
    }

    @Test
    void aSnapshotWithNoSceneDoesNotTakeOverTheLevel() {
        world.setGuid(world.spawn(), "ghost");
        Snapshot snapshot = take();
        scenes.loadNow("cave");
        scenes.snapshots().apply(snapshot);

        assertThat(present()).containsExactly("ghost", "bat");
        assertThat(rootsOf("cave")).containsExactly("bat");
    }

    @ParameterizedTest
    @ValueSource(strings = {"never visited", "remembered", "loaded"})
    void whatWasTakenFromACellGoesBackWhereverThatCellIs(String atCheckpoint) {
        for (boolean unloaded : new boolean[] {true, false}) {
            scenes.loadNow("town", LoadOptions.newGame());
            if (!atCheckpoint.equals("never visited")) {
                add("hut", REMEMBER);
            }
            if (atCheckpoint.equals("remembered")) {
                unload("hut");
            }
            Snapshot checkpoint = take();
            add("hut", REMEMBER);
            graph.setParent(the("key"), the("hero"));
            if (unloaded) {
                unload("hut");
            }
            scenes.snapshots().apply(checkpoint);
            scenes.loadNow("cave");
            add("hut", REMEMBER);

            assertThat(rootsOf("hut")).containsExactly("key", "coin").inOrder();
            assertThat(game.problems).isEmpty();
        }
    }

    @Test
    void deserializeTakesNothingToWhereTheNextDoorWouldLoseIt() {
        scenes.loadNow("town");
        add("hut", REMEMBER);
        Snapshot snapshot = take();
        graph.setParent(the("key"), the("hero"));
        unload("hut");
        scenes.snapshots().deserialize(snapshot);
        scenes.loadNow("cave");

        assertThat(present()).containsExactly("hero", "key", "bat");
    }

    @Test
    void deserializeMakesNoSecondCopyOfWhatAMemoryHolds() {
        scenes.loadNow("town");
        Scene hut = add("hut", REMEMBER);
        Snapshot snapshot = take();
        scenes.moveToScene(the("smith"), hut);
        unload("hut");

        assertThat(scenes.snapshots().deserialize(snapshot).keySet()).containsExactly("hero");
        add("hut", REMEMBER);
        assertThat(rootsOf("hut")).containsExactly("key", "coin", "smith");
    }

    @ParameterizedTest
    @ValueSource(strings = {"forgets", "remembers", "was visited"})
    void levelsThatShareAGuidAndASingletonEachKeepTheirOwn(String west) {
        game.scene("east", entity("camera", "'Health':{'points':1}"), entity("east-clock", "'Time':{}"));
        game.scene("west", entity("camera", "'Health':{'points':2}"), entity("west-clock", "'Time':{}"));
        if (west.equals("was visited")) {
            scenes.loadNow("west", REMEMBER);
        }
        for (LoadOptions east : List.of(LoadOptions.defaults(), REMEMBER)) {
            scenes.loadNow("east", east);
            Snapshot checkpoint = take();
            scenes.loadNow("west", west.equals("forgets") ? LoadOptions.defaults() : REMEMBER);
            scenes.snapshots().apply(checkpoint);
            scenes.snapshots().deserialize(checkpoint);

            assertThat(rootsOf("west")).containsExactly("camera");
            assertThat(world.get(the("camera"), Health.class).points()).isEqualTo(2);
            assertThat(world.query(Time.class).toArray()).asList().containsExactly(the("west-clock"));
        }
        scenes.loadNow("east");
        assertThat(world.get(the("camera"), Health.class).points()).isEqualTo(1);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void onlyAWholeApplyRestoresTheClock() {
        SystemGroup physics = scenes.systems().group("physics").fixedStep(1, 1);
        scenes.loadNow("town");
        scenes.update(0.25f);
        Snapshot checkpoint = take();
        scenes.update(0.5f);
        scenes.snapshots().deserialize(checkpoint);
        assertThat(world.get(Time.class).elapsed()).isEqualTo(0.75);

        scenes.snapshots().apply(checkpoint);
        assertThat(world.get(Time.class).elapsed()).isEqualTo(0.25);
        assertThat(physics.interpolation()).isEqualTo(0.25f);
    }

    @Test
    void theHookOfAPlayersDeathCanGoBackToACheckpoint() {
        scenes.loadNow("town");
        Snapshot checkpoint = take();
        world.onRemove(Health.class, (entity, old) -> scenes.snapshots().apply(checkpoint));
        world.destroy(the("hero"));

        assertThat(present()).containsExactly("hero", "smith");
    }
}
