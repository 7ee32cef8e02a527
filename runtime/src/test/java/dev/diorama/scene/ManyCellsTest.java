package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.problem.Problem;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.Arrays;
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
