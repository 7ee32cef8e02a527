package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.TransformRef;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.isle.Hull;
import dev.diorama.tools.editor.isle.HullRef;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayTest {
    private IsleFolder folder;
    private SceneManager game;
    private World world;

    @BeforeEach
    void makeAGameWhoseTraderSailsAndWhosePlayerIsSpawned(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
        game = folder.game();
        world = game.world();
        game.onEnter(HARBOUR, scene -> world.spawn(EntityAttributes.named("Player")));
        game.systems().add((unused, seconds) -> {
            long trader = world.findByGuid("trader");
            if (trader != World.NONE) {
                TransformRef pose = TransformRef.of(world, trader);
                pose.x(pose.x() + 1);
            }
        });
        game.loadNow(HARBOUR);
    }

    private static String traderAfterAFrame(Desk desk) {
        desk.settle().update(0.016f);
        return Desk.get(desk.game, "trader", "Transform.x");
    }

    @Test
    void systemsRunOnlyWhilePlayingAndStopKeepsHandlesAndRuntimeOnlyFields() {
        try (Desk desk = new Desk(game, false)) {
            long trader = world.findByGuid("trader");
            assertThat(traderAfterAFrame(desk)).isEqualTo("3");
            desk.editor.play();
            assertThat(traderAfterAFrame(desk)).isEqualTo("4");
            HullRef.of(world, trader).body("native");
            desk.editor.pause();
            assertThat(traderAfterAFrame(desk)).isEqualTo("4");
            desk.editor.play();
            assertThat(traderAfterAFrame(desk)).isEqualTo("5");

            desk.editor.stop();

            assertThat(traderAfterAFrame(desk)).isEqualTo("3");
            assertThat(world.get(trader, Hull.class).body()).isEqualTo("native");
            assertThat(game.graph().findByName("Player")).isNotEqualTo(World.NONE);
        }
    }

    @Test
    void anEditReachesARunningGameWithoutRestartingItAndIsSavedWithoutItsDrift() {
        try (Desk desk = new Desk(game, true)) {
            String original = folder.read(HARBOUR);
            List<Long> launched = new ArrayList<>();
            world.onAdd(Hull.class, launched::add);
            assertThat(traderAfterAFrame(desk)).isEqualTo("4");

            desk.set("trader", "Transform.y", "77");
            desk.run(TraitCommands.add("buoy", "Hull"));

            assertThat(traderAfterAFrame(desk)).isEqualTo("5");
            assertThat(Desk.get(game, "trader", "Transform.y")).isEqualTo("77");
            assertThat(launched).containsExactly(world.findByGuid("buoy"));
            desk.editor.undo();
            desk.save();
            assertThat(folder.read(HARBOUR).replace("\"y\": 77", "\"y\": 0")).isEqualTo(original);
        }
    }

    @Test
    void editsMadeWhilePlayingOutliveStop() {
        try (Desk desk = new Desk(game, false)) {
            desk.editor.play();
            traderAfterAFrame(desk);
            desk.run(EntityCommands.delete(List.of("pier")));
            desk.set("trader", "Hull.strength", "1");
            desk.editor.stop();

            assertThat(traderAfterAFrame(desk)).isEqualTo("3");
            assertThat(Desk.get(game, "trader", "Hull.strength")).isEqualTo("1");
            assertThat(world.findByGuid("hook")).isEqualTo(World.NONE);
        }
    }

    @Test
    void stopUnloadsWhatPlayAddedAndBringsBackWhatItUnloaded() {
        try (Desk desk = new Desk(game, false)) {
            desk.editor.play();
            desk.settle().await(game.loadAdditive(COVE));
            desk.editor.stop();
            assertThat(desk.settle().isLoaded(COVE)).isFalse();

            game.await(game.loadAdditive(COVE));
            desk.editor.play();
            desk.settle().await(game.unload(COVE));
            desk.editor.stop();

            assertThat(desk.settle().sceneOf(world.findByGuid("wreck")).path()).isEqualTo(COVE);
        }
    }

    @Test
    void stoppingAGameThatRanByItselfLoadsTheAuthoredState() {
        try (Desk desk = new Desk(game, true)) {
            traderAfterAFrame(desk);
            desk.set("buoy", "Transform.y", "2");

            desk.editor.stop();

            assertThat(traderAfterAFrame(desk)).isEqualTo("3");
            assertThat(Desk.get(game, "buoy", "Transform.y")).isEqualTo("2");
        }
    }

    @Test
    void theLiveTabFollowsTheGamesLevelAndStopReturnsToWherePlayBegan() {
        try (Desk desk = new Desk(game, false)) {
            desk.editor.play();
            for (String level : List.of(REEF, COVE)) {
                desk.settle().loadNow(level);
                desk.editor.followGame();
                assertThat(desk.liveTab().path()).isEqualTo(level);
            }
            assertThat(desk.editor.status().tabs()).hasSize(2);

            desk.editor.stop();

            assertThat(desk.settle().primary().path()).isEqualTo(HARBOUR);
            assertThat(desk.editor.status().tabs()).hasSize(1);
        }
    }

    @Test
    void aGameThatRestartsItsLevelGetsTheUnsavedEditsAgain() {
        try (Desk desk = new Desk(game, true)) {
            desk.set("buoy", "Transform.y", "2");
            desk.settle().loadNow(HARBOUR);

            desk.editor.followGame();

            assertThat(Desk.get(desk.settle(), "buoy", "Transform.y")).isEqualTo("2");
        }
    }
}
