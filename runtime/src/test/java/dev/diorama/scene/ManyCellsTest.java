package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.core.Persistent;
import dev.diorama.problem.Problem;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Speed;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is indexed so that many scenes stay cheap gives the answers that a search would. */
class ManyCellsTest {
    private static final int CELLS = 40;

    private GameFolder game;

    private SceneManager start(Path folder) {
        game = new GameFolder(folder);
        game.scene("town");
        for (int cell = 0; cell < CELLS; cell++) {
            int next = (cell + 7) % CELLS;
            game.scene(
                    "cell" + cell,
                    entity("guard" + cell, "'Health':{},'Aim':{'targetId':'guard" + next + "'}"),
                    entity("dog" + cell, "'Chase':{'preyId':'guard" + next + "'}"));
        }
        return game.load("town");
    }

    @Test
    void guidsAndReferencesFollowCellsThatComeAndGo(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        World world = scenes.world();
        Random random = new Random(11);
        for (int step = 0; step < 400; step++) {
            String some = "cell" + random.nextInt(CELLS);
            if (step % 50 == 49) {
                scenes.await(scenes.snapshots().load(scenes.snapshots().take()));
            } else if (scenes.isLoaded(some)) {
                scenes.await(scenes.unload(some));
            } else {
                scenes.await(scenes.loadAdditive(some));
            }
            for (int cell = 0; cell < CELLS; cell++) {
                long guard = world.findByGuid("guard" + cell);
                long target = world.findByGuid("guard" + (cell + 7) % CELLS);
                assertThat(guard != World.NONE).isEqualTo(scenes.isLoaded("cell" + cell));
                if (guard != World.NONE) {
                    long aim = world.get(guard, Aim.class).targetId();
                    assertThat(target == World.NONE ? world.isWaiting(aim) : aim == target)
                            .isTrue();
                    assertThat(world.has(world.findByGuid("dog" + cell), Chase.class))
                            .isEqualTo(target != World.NONE);
                }
            }
        }
    }

    @Test
    void aTraitThatWasSetOverAStrippedOneStaysRemoved(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        World world = scenes.world();
        scenes.await(scenes.loadAdditive("cell0"));
        long dog = world.findByGuid("dog0");
        world.set(dog, new Chase(world.findByGuid("guard0"), 1));
        world.remove(dog, Chase.class);
        scenes.await(scenes.loadAdditive("cell7"));

        assertThat(GameFolder.text(scenes, scenes.scene("cell0"))).doesNotContain("Chase");
    }

    @Test
    void pagesThatHooksFillForALeavingSceneAreStillSaved(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        World world = scenes.world();
        game.scene("camp", entity("player", "'Persistent':true"), entity("tent", "'Speed':{}"));
        scenes.await(scenes.loadAdditive("camp"));
        long player = world.findByGuid("player");
        world.onRemove(
                Speed.class,
                (tent, old) -> IntStream.range(0, 7000).forEach(at -> world.spawnChild(player, new Health(at))));
        scenes.await(scenes.unload("camp"));
        scenes.await(scenes.snapshots().load(scenes.snapshots().take()));

        assertThat(scenes.graph().children(world.findByGuid("player"))).hasLength(7000);
    }

    @Test
    void aDeadHandleIntoRowsThatASwapDroppedIsSavedAsNone(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        World world = scenes.world();
        game.scene("next", entity("clock", "'Time':{}"));
        long player = world.spawn(new Persistent());
        long[] crowd = IntStream.range(0, 200).mapToLong(at -> world.spawn()).toArray();
        world.set(player, new Aim(crowd[150], 0));
        world.destroy(crowd[150]);
        IntStream.range(0, 100).forEach(at -> world.setGuid(world.spawn(), "late" + at));
        List<Snapshot> taken = new ArrayList<>();
        scenes.loadNow(
                "next",
                LoadOptions.defaults()
                        .onArrival(scene -> taken.add(scenes.snapshots().take())));

        assertThat(new String(taken.get(0).toJson(), UTF_8)).containsMatch("\"targetId\": ?\"\"");
    }

    @Test
    void aSceneIsFoundAgainOnceAnotherOfItsNameHasGone(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        game.write("cell1.json", "{'id':'other','version':12,'entities':[]}");
        scenes.await(scenes.loadAdditive("cell1"));
        scenes.await(scenes.loadAdditive("cell1.json"));
        scenes.await(scenes.unload("other"));

        assertThat(scenes.scene("cell1").guid()).isEqualTo(GameFolder.guid("cell1"));
    }

    @Test
    void aGuidThatOneOfManyCellsHasIsNotGivenTwice(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        IntStream.range(0, CELLS).forEach(cell -> scenes.await(scenes.loadAdditive("cell" + cell)));
        game.scene("copy", entity("guard3", ""), entity("own", ""));

        assertThat(scenes.await(scenes.loadAdditive("copy")).warnings().stream()
                        .map(Problem::code)
                        .toList())
                .containsExactly("duplicate-guid");
        assertThat(scenes.sceneOf(scenes.world().findByGuid("guard3")).name()).isEqualTo("cell3");
    }

    @Test
    void namingAnEntityBindsEveryCopyOfAWaitingReference(@TempDir Path folder) {
        SceneManager scenes = start(folder);
        World world = scenes.world();
        scenes.await(scenes.loadAdditive("cell0"));
        Aim waiting = world.get(world.findByGuid("guard0"), Aim.class);
        long[] copies = new long[500];
        for (int at = 0; at < copies.length; at++) {
            copies[at] = world.spawn(waiting);
            world.setGuid(copies[at], "copy" + at);
        }
        long target = world.spawn();
        world.setGuid(target, "guard7");

        assertThat(Arrays.stream(copies)
                        .map(copy -> world.get(copy, Aim.class).targetId())
                        .distinct()
                        .toArray())
                .asList()
                .containsExactly(target);
    }
}
