package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.state;
import static dev.diorama.testgame.GameFolder.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.RandomEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded damage to real files. {@code -Ddiorama.fuzz=100000} runs it for longer. */
class BadInputTest {
    private static final int RUNS = Integer.getInteger("diorama.fuzz", 250);
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|-?[0-9.]+|true|false|\\{[^{}]*}|\\[[^\\[\\]]*]");
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "0",
            "1",
            "-1",
            "2",
            "1e999",
            "4.2",
            "99999999999999999999",
            "\"\"",
            "\"1\"",
            "[]",
            "{}",
            "[[]]",
            "[1]",
            "{\"1\":1}");

    private GameFolder game;
    private SceneManager scenes;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        RandomEdits.writeNestedProject(game);
        game.scene("rig", entity("clock", "'Time':{},'Persistent':true"));
        game.sceneWith(
                "level",
                ",'baseScene':'" + GameFolder.guid("rig")
                        + "','subscenes':[{'id':'a','path':'scenes/none.json','loaded':false}]",
                instance(
                        "cart",
                        "cart",
                        "'overrides':{'1':{'Health':{'points':1}}},'removed':[5],'removedTraits':{'2':['Stunned']},'moved':{'4.3':'depot'},"
                                + "'nestedOverrides':{'4':{'2':{'Aim':{'targetId':'depot'}}}},'nestedStructure':{'4':{'removed':['+nut']}},"
                                + "'added':[{'parentLocalId':2,'guid':'flag','traits':{'Tags':{'names':['a']}},'children':[]}]"),
                "{'id':3,'name':'depot','traits':{'EntityAttributes':{'guid':'depot','parentId':0},'Transform':{'x':1},'Rigid':{},'Fuse':{'state':'a'},"
                        + "'Chase':{'preyId':'cart'},'Route':{'stops':[{'placeId':3,'pause':1}]},'Odd':{'a':[1]}}}");
        scenes = game.builder().workers(Runnable::run).build();
        scenes.loadNow("level");
    }

    private static byte[] damage(String text, Random random) {
        String result = text;
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(result.length());
            List<MatchResult> tokens = TOKEN.matcher(result)
                    .region(random.nextInt(4) == 0 ? 0 : result.lastIndexOf('\n', from) + 1, result.length())
                    .results()
                    .toList();
            if (tokens.isEmpty()) {
                continue;
            }
            MatchResult token = tokens.get(random.nextInt(Math.min(tokens.size(), 60)));
            String other = random.nextBoolean()
                    ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
                    : tokens.get(random.nextInt(tokens.size())).group();
            boolean isKey = result.startsWith(":", token.end());
            result = result.substring(0, token.start())
                    + (isKey && !other.startsWith("\"") ? "\"x\"" : other)
                    + result.substring(token.end());
        }
        byte[] bytes = result.getBytes(UTF_8);
        return switch (random.nextInt(12)) {
            case 0 -> Arrays.copyOf(bytes, random.nextInt(bytes.length));
            case 1 -> {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
                yield bytes;
            }
            default -> bytes;
        };
    }

    /** True if it went through; if not, the refusal must have a place and the world must be as it was. */
    private boolean survives(byte[] input, Runnable action) {
        Map<String, String> before = state(scenes);
        try {
            action.run();
            assertThat(game.takeCodes()).containsNoneOf("hook-failed", "listener-failed", "load-failed");
            return true;
        } catch (ProblemException refusal) {
            Problem problem = refusal.problem();
            assertWithMessage("%s for %s", problem, new String(input, UTF_8))
                    .that(problem.place().line())
                    .isGreaterThan(0);
            assertThat(problem.place().file()).isNotEmpty();
            assertThat(state(scenes)).isEqualTo(before);
            return false;
        } catch (RuntimeException crash) {
            throw new AssertionError("crashed on " + new String(input, UTF_8), crash);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"scenes/level.scene.json", "prefabs/cart.prefab.json"})
    void aDamagedFileLoadsAndSavesSteadilyOrIsRefusedWithItsPlace(String path) throws IOException {
        String clean = game.read(path);
        int loaded = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            byte[] input = damage(clean, new Random(seed));
            Files.write(game.root.resolve(path), input);
            if (survives(input, () -> scenes.loadNow("level", LoadOptions.newGame()))) {
                loaded++;
                String first = text(scenes);
                scenes.loadNow("level", LoadOptions.newGame().preloaded(first));
                assertWithMessage("seed %s: %s", seed, new String(input, UTF_8))
                        .that(text(scenes))
                        .isEqualTo(first);
            }
        }

        assertThat(loaded).isIn(Range.open(RUNS / 5, RUNS));
    }

    @Test
    void aDamagedSnapshotIsRestoredOrRefusedWithItsPlace() {
        String clean = new String(scenes.snapshots().take().toJson(), UTF_8);
        int restored = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            byte[] input = damage(clean, new Random(seed));
            int way = seed % 3;
            if (survives(input, () -> {
                Snapshot snapshot = Snapshot.fromJson("damaged.json", input);
                switch (way) {
                    case 0 -> scenes.snapshots().apply(snapshot);
                    case 1 -> scenes.snapshots().deserialize(snapshot);
                    default -> scenes.await(scenes.snapshots().load(snapshot));
                }
                scenes.update(0.1f);
                Snapshot.fromJson("again", scenes.snapshots().take().toJson());
            })) {
                restored++;
            }
        }

        assertThat(restored).isIn(Range.open(RUNS / 5, RUNS));
    }

    @Test
    void aLeftoverMergeMarkerIsNamedAsSuch() {
        game.scene("merged", entity("a", ""), "<<<<<<< HEAD\n" + entity("b", "") + "\n=======\n>>>>>>> theirs");

        assertThat(assertThrows(ProblemException.class, () -> scenes.loadNow("merged")))
                .hasMessageThat()
                .containsMatch("^scenes/merged.scene.json:3:.*merge");
    }
}
