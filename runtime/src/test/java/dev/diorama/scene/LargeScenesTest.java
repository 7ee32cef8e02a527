package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Transient;
import dev.diorama.internal.Facades;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.Cursor;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Fuse;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large scene is read and written in parts, by several threads, which must never show. */
class LargeScenesTest {
    private static final String FILE = "scenes/big.scene.json";
    private static final int ENTRIES = 4600;

    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.prefab("cart", row(1, 0, "Cart", "'Health':{}"), row(2, 1, "Wheel", "'Aim':{'targetId':1}"));
    }

    /** Parents and references cross the whole file, and its later parts have something to report. */
    private static String entry(int index, int count) {
        if (index % 600 == 599) {
            return instance("e" + index, "cart", "'overrides':{'9':{'Health':{'points':2}}}");
        }
        String odd = switch (index) {
            case 4400 -> ",'Mystery':{'list':[{'a':1}]}";
            case 1500, 2500 -> ",'Time':{}";
            case 2100 -> ",'Speed':{'x':'fast','z':1}";
            default -> "";
        };
        return entity(
                index == 2200 ? "e7" : "e" + index,
                index % 3 == 1 ? "e" + (index * 6L % (count - count % 3)) : "",
                "'Aim':{'targetId':'e" + (index * 7L % (count + 2)) + "'},'Health':{'points':" + index + "}" + odd);
    }

    private String printed(int count) {
        game.scene(
                "big",
                IntStream.range(0, count).mapToObj(at -> entry(at, count)).toArray(String[]::new));
        return new String(JsonTrees.print(JsonTrees.parse("big", game.read(FILE))), UTF_8);
    }

    /** All that a game could see of a load. */
    private List<String> outcome(String text, Charset encoding) throws IOException {
        Files.write(game.root.resolve(FILE), text.getBytes(encoding));
        game.problems.clear();
        List<String> seen = new ArrayList<>();
        try (SceneManager scenes = game.builder().build()) {
            try {
                scenes.loadNow("big");
                World world = scenes.world();
                seen.add(Arrays.stream(world.query(Aim.class).toArray())
                        .mapToObj(entity -> (int) entity + world.guid(entity))
                        .toList()
                        .toString());
                seen.add(GameFolder.text(scenes));
            } catch (ProblemException refusal) {
                Problem problem = refusal.problem();
                seen.add(problem.code() + " at line " + problem.place().line());
            }
        }
        game.problems.forEach(problem -> seen.add(problem.toString()));
        return seen;
    }

    /** UTF-16 is never cut into parts, so it shows what one parser makes of the text. */
    private List<String> assertReadAsAWhole(String what, String text) throws IOException {
        List<String> inParts = outcome(text, UTF_8);
        List<String> whole = outcome(text, UTF_16);
        assertWithMessage("%s: %s", what, inParts.subList(Math.min(2, inParts.size() - 1), inParts.size()))
                .that(inParts.equals(whole))
                .isTrue();
        return inParts;
    }

    @Test
    void everyLayoutGivesTheSameEntitiesHandlesAndFindings() throws IOException {
        String text = printed(ENTRIES);
        String trailingList = "  ],\n  \"later\": [\n" + "    {\n    },\n".repeat(5000) + "  ]\n}\n";
        Map<String, UnaryOperator<String>> layouts = Map.of(
                "CRLF", clean -> clean.replace("\n", "\r\n"),
                "some lone CRs", clean -> clean.replace("\"e1500\",\n", "\"e1500\",\r"),
                "tabs", clean -> clean.replace("  ", "\t"),
                "indent 4", clean -> clean.replace("  ", "    "),
                "no indent", clean -> clean.replace("  ", ""),
                "one line", clean -> clean.replace("\n", ""),
                "commas first", clean -> clean.replace("},\n    {", "}\n,   {"),
                "a longer list after", clean -> clean.replace("  ]\n}\n", trailingList));

        List<String> clean = assertReadAsAWhole("as saved", text);
        assertThat(game.takeCodes())
                .containsAtLeast("unknown-trait", "wrong-type", "duplicate-singleton", "duplicate-guid");
        for (Map.Entry<String, UnaryOperator<String>> layout : layouts.entrySet()) {
            assertThat(assertReadAsAWhole(layout.getKey(), layout.getValue().apply(text))
                            .get(0))
                    .isEqualTo(clean.get(0));
        }
    }

    @Test
    void aFileWithWindowsLineEndsIsNotReadTwice() {
        game.write(FILE, printed(ENTRIES));
        long handle = game.load("big").world().findByGuid("e5");
        game.write(FILE, printed(ENTRIES).replace("\n", "\r\n"));

        // A part that is read again uses its slots a second time, which shows in their generations.
        assertThat(game.load("big").world().findByGuid("e5")).isEqualTo(handle);
    }

    @Test
    void aReferenceIntoATransientInstanceIsSavedAsNoneInASceneOfAnySize() {
        for (int others : new int[] {0, 300}) {
            game.scene("big", entity("archer", ""));
            SceneManager scenes = game.load("big");
            World world = scenes.world();
            long cart = scenes.await(scenes.prefabs().load(guid("cart"))).instantiate();
            world.add(cart, Transient.class);
            world.set(world.findByGuid("archer"), new Aim(scenes.graph().children(cart)[0], 0));
            IntStream.range(0, others).forEach(at -> world.spawn());

            assertThat(GameFolder.saved(scenes)
                            .at("/entities/0/traits/Aim/targetId")
                            .textValue())
                    .isEmpty();
        }
    }

    @Test
    void aCountAtTheEdgeOfAPartLosesNoEntry() throws IOException {
        for (int count : new int[] {256, 257, 2048, 2049, 2060, 4096}) {
            String saved =
                    assertReadAsAWhole(count + " entries", printed(count)).get(1);

            assertThat(JsonTrees.parse("saved", saved).get("entities").size()).isEqualTo(count);
        }
    }

    @Test
    void damageAnywhereIsRefusedAtItsOwnLine() throws IOException {
        String text = printed(ENTRIES);
        String atCut = "},\n    {\n      \"name\": \"e2048\"";
        int line = (int) text.substring(0, text.indexOf(atCut)).lines().count();

        assertThat(assertReadAsAWhole("no comma", text.replace(atCut, atCut.replaceFirst(",", ""))))
                .containsExactly("invalid-json at line " + (line + 1));
        assertReadAsAWhole("closed early", text.replace(atCut, atCut.replaceFirst(",", "]],")));
        assertReadAsAWhole("cut short", text.substring(0, text.indexOf(atCut) + 3000));
        Random random = new Random(5);
        for (int round = 0; round < 12; round++) {
            int at = random.nextInt(text.length());
            char damage = "{}[],\"x".charAt(random.nextInt(7));
            assertReadAsAWhole(damage + " at " + at, text.substring(0, at) + damage + text.substring(at + 1));
        }
    }

    @Test
    void aSaveIsTheSameWhoeverHelps() {
        game.write(FILE, printed(ENTRIES));
        AtomicBoolean stopped = new AtomicBoolean();
        SceneManager alone = game.builder()
                .workers(task -> {
                    if (stopped.get()) {
                        throw new RejectedExecutionException();
                    }
                    task.run();
                })
                .build();
        alone.loadNow("big");
        stopped.set(true);

        String saved = GameFolder.text(game.load("big"));

        assertThat(saved.equals(GameFolder.text(alone))).isTrue();
        assertThat(saved.equals(new String(JsonTrees.print(JsonTrees.parse("saved", saved)), UTF_8)))
                .isTrue();
    }

    @Test
    void instancesMadeInCodeKeepTheirMembersGuidsThroughASave() {
        game.scene("big");
        SceneManager scenes = game.load("big");
        Prefab cart = scenes.await(scenes.prefabs().load(guid("cart")));
        for (int at = 0; at < 1200; at++) {
            scenes.world().spawn(new Aim(scenes.graph().children(cart.instantiate())[0], 0));
        }
        scenes.save();

        assertThat(GameFolder.state(game.load("big")).equals(GameFolder.state(scenes)))
                .isTrue();
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aCodecThatFailsOrWritesNoSingleValueFailsTheSaveAndLeavesTheFile() {
        game.scene("big", instance("cart", "cart", ""));
        String before = game.read(FILE);
        SceneManager scenes = game.load("big");
        long[] entities = IntStream.range(0, 1024)
                .mapToLong(at -> at == 0
                        ? scenes.world().findByGuid("cart")
                        : scenes.world().spawn(new Health(at)))
                .toArray();

        for (int at : new int[] {0, 1, 767, 1023}) {
            for (String state : List.of("nothing", "twice", "unclosed", "overclosed", "one name twice")) {
                scenes.world().set(entities[at], new Fuse(state));
                assertThat(assertThrows(ProblemException.class, scenes::save))
                        .hasMessageThat()
                        .contains("exactly one value");
            }
            scenes.world().set(entities[at], new Fuse("lit"));
            assertThat(assertThrows(IllegalStateException.class, scenes::save))
                    .hasMessageThat()
                    .isEqualTo("bang");
            scenes.world().remove(entities[at], Fuse.class);
        }
        assertThat(game.read(FILE)).isEqualTo(before);
    }

    @Test
    void aLoadThatFailsLateGivesBackEveryPage() {
        game.write(FILE, printed(ENTRIES).replace("\"e3000\"", "e3000"));
        ManualWorkers workers = new ManualWorkers();
        SceneManager scenes = game.builder().workers(workers).build();

        for (int attempt = 0; attempt < 4; attempt++) {
            var unused = scenes.load("big");
            workers.runAll();
            scenes.update(0);
        }

        assertThat(game.takeCodes()).containsExactly("invalid-json", "invalid-json", "invalid-json", "invalid-json");
        assertThat(Facades.inside(scenes.world()).slotCapacity()).isAtMost(4 * Cursor.PAGE_ROWS);
    }
}
