package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SaveGames;
import dev.diorama.scene.SaveSlot;
import dev.diorama.scene.Snapshot;
import dev.diorama.testgame.Fuse;
import dev.diorama.testgame.Health;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a save or a snapshot is taken, and when it is not. */
class SaveTimingTest extends RunningGame {
    @BeforeEach
    void writeScenes() {
        game.scene("town", entity("smith", "'Health':{}"), entity("anvil", "smith", "'Health':{}"));
        game.scene("cave", entity("bat", ""));
    }

    @Test
    void anAutosaveOnEachSwapSurvivesUnloadingAllAndQuitting() {
        SaveGames auto = saves;
        scenes.swapped().connect(swap -> auto.save("slot"));
        scenes.unloading().connect(scene -> auto.save("slot"));
        scenes.loadNow("town");
        scenes.unloadAll();
        scenes.loadNow("cave");
        scenes.close();

        assertThat(refusalOf(auto.save("slot"))).isEqualTo("nothing-to-save");
        resume();
        assertThat(present()).containsExactly("bat");
    }

    @Test
    void aSaveFromASwapHasWhatItsListenersMadeAndDeferred() {
        scenes.beforeSwap().connect(staging -> saves.save("slot")).once();
        scenes.onEnter("cave", scene -> {
            world.setGuid(world.spawn(), "troll");
            world.defer(() -> world.destroy(the("bat")));
        });
        scenes.loadNow("cave");

        resume();
        assertThat(present()).containsExactly("troll");
    }

    @Test
    void soDoesOneFromTheLoadsFutureOrFromDeferredWork() {
        scenes.swapped().connect(swap -> saves.save("deferred")).deferred().once();
        scenes.onEnter("cave", scene -> world.defer(() -> world.setGuid(world.spawn(), "troll")));
        scenes.await(scenes.load("cave").thenCompose(result -> saves.save("slot")));

        resume();
        assertThat(present()).containsExactly("bat", "troll");
        scenes.await(saves.load("deferred"));
        assertThat(present()).containsExactly("bat", "troll");
    }

    @Test
    void aDeletionWaitsForTheLoadsAndSavesBeforeIt() {
        scenes.load("town");
        saves.save("other");
        saves.delete("other");
        scenes.await(saves.save("slot"));
        List<CompletableFuture<LoadResult>> loads = new ArrayList<>();
        scenes.onEnter("cave", scene -> {
            loads.add(saves.load("slot"));
            assertThat(saves.delete("slot")).isTrue();
        });
        scenes.loadNow("cave");

        scenes.await(loads.get(0));
        assertThat(present()).containsExactly("smith", "anvil");
        assertThat(saves.list()).isEmpty();
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aSaveFromARemoveHookLacksTheWholeSubtreeAndALoadWaitsForIt() {
        scenes.loadNow("town");
        List<CompletableFuture<LoadResult>> loads = new ArrayList<>();
        world.spawn(entity -> world.setGuid(entity, "dog"));
        world.destroyed()
                .connect(entity -> {
                    saves.save("slot");
                    loads.add(saves.load("slot"));
                })
                .once();
        world.destroy(the("smith"));
        world.destroy(the("dog"));

        scenes.await(loads.get(0));
        assertThat(present()).containsExactly("dog");
    }

    @Test
    void aSlotThatAHookSavesAndThenDeletesIsGone() {
        scenes.loadNow("town");
        world.onRemove(Health.class, (entity, old) -> {
            saves.save("slot");
            saves.delete("slot");
        });
        world.destroy(the("anvil"));

        assertThat(saves.list()).isEmpty();
    }

    @Test
    void aSnapshotFromAHookIsTakenAfterItAndCannotBeReadBefore() {
        scenes.loadNow("town");
        List<Snapshot> taken = new ArrayList<>();
        world.onRemove(Health.class, (entity, old) -> {
            taken.add(scenes.snapshots().take());
            assertThrows(IllegalStateException.class, taken.get(0)::toJson);
        });
        world.destroy(the("anvil"));

        assertThat(scenes.snapshots().deserialize(taken.get(0))).doesNotContainKey("anvil");
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aSaveWaitsForTheFirstLoadAndFailsWithIt() {
        scenes.loadNow("town");
        save();

        restart();
        world.spawn(new Health(1));
        assertThat(refusalOf(saves.save("slot"))).isEqualTo("nothing-to-save");
        saves.load("no such slot");
        assertThat(refusalOf(saves.save("slot"))).isEqualTo("nothing-to-save");
        saves.load("slot");
        assertThat(scenes.await(saves.save("slot", "again")).summary()).isEqualTo("again");

        restart();
        saves.load("slot");
        CompletableFuture<SaveSlot> waiting = saves.save("slot");
        resume();
        assertThat(waiting.isCompletedExceptionally()).isTrue();
        assertThat(present()).containsExactly("smith", "anvil");
    }

    @Test
    void aGameWithNoScenesSavesOverItsOwnSlotButNeverEmptiesIt() {
        for (String guid : List.of("first", "second")) {
            world.setGuid(world.spawn(), guid);
            save();
            resume();
        }
        restart();

        assertThat(refusalOf(saves.save("slot"))).isEqualTo("nothing-to-save");
        resume();
        assertThat(present()).containsExactly("first", "second");
    }

    @Test
    void aCodecThatWritesAnEntityFailsTheSaveByName() {
        scenes.loadNow("town");
        world.spawn(new Fuse("entity"));

        assertThat(assertThrows(ProblemException.class, this::save))
                .hasMessageThat()
                .containsMatch("Fuse.Codec wrote an entity.*@EntityId");
    }
}
