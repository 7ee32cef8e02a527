package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.state;
import static dev.diorama.testgame.GameFolder.text;

import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.RandomEdits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrefabPropertiesTest {
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("diorama.fuzz", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomEditsToNestedInstancesSurviveASaveAndALoad(int seed) {
        RandomEdits.writeNestedProject(game);
        SceneManager scenes = game.load("level");
        RandomEdits edits = new RandomEdits(scenes, seed);
        for (int round = 0; round < 6; round++) {
            IntStream.range(0, 12).forEach(step -> edits.makeOne());
            scenes.save();
            Map<String, String> before = RandomEdits.withoutLinks(state(scenes));
            String file = text(scenes);
            game.problems.clear();
            scenes.loadNow("level");

            assertThat(game.problems.stream()
                            .filter(problem -> !problem.code().matches("unknown-trait|wrong-target"))
                            .toList())
                    .isEmpty();
            assertThat(RandomEdits.withoutLinks(state(scenes))).containsExactlyEntriesIn(before);
            assertThat(text(scenes)).isEqualTo(file);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anEditedInstanceSavedOverItsPrefabStaysTheSameWorld(int seed) {
        RandomEdits.writeNestedProject(game);
        game.scene("level", instance("train", "train", ""));
        SceneManager scenes = game.load("level");
        RandomEdits edits = new RandomEdits(scenes, seed);
        for (int round = 0; round < 3 && scenes.world().findByGuid("train") != 0; round++) {
            IntStream.range(0, 6).forEach(step -> edits.makeOne());
            long root = scenes.world().findByGuid("train");
            if (root != 0) {
                scenes.prefabs().save(root, "prefabs/train.prefab.json");
            }
            scenes.save();

            assertThat(RandomEdits.withoutLinks(state(game.load("level"))))
                    .containsExactlyEntriesIn(RandomEdits.withoutLinks(state(scenes)));
        }
    }

    @Test
    void noOrderOfEntriesOrRowsChangesTheWorld() {
        List<Map<String, String>> worlds = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++) {
            RandomEdits.writeNestedProject(game, new Random(seed), true);
            worlds.add(state(game.load("level")));
        }

        assertThat(worlds.get(0).size()).isGreaterThan(25);
        worlds.forEach(world -> assertThat(world).containsExactlyEntriesIn(worlds.get(0)));
    }
}
