package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.project.ProjectFolder.SCENE;
import static dev.diorama.tools.project.ProjectFolder.row;

import dev.diorama.internal.format.Guids;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.live.WorldReader;
import dev.diorama.trait.TraitSet;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random scenes as people write them: with guids left out or repeated, numbers for references, and stale deltas. */
class HandWrittenScenesTest {
    private static final List<String> GUIDS = List.of("A", "B", "C", "D", "E", "F", "G", "H");
    private static final List<String> MEMBERS = List.of("1", "2", "3", "4", "9");

    private ProjectFolder game;
    private Random random;
    private int names;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("diorama.fuzz", 20));
    }

    @BeforeEach
    void makeProject(@TempDir Path root) {
        game = new ProjectFolder(root, ProjectFolder.GAME);
        game.cartPrefabs();
        game.prefab("clock", row(1, 0, "'Time':{}", ""));
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private String sometimes(String text) {
        return random.nextInt(3) == 0 ? text : "";
    }

    private static String braces(String... parts) {
        return Arrays.stream(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(",", "{", "}"));
    }

    private String target() {
        String guid = pick(GUIDS);
        return pick(List.of("'" + guid + "'", "'" + Guids.hash(guid + "|2") + "'", "" + random.nextInt(9)));
    }

    private String node(String placement, int depth) {
        String traits = braces(
                sometimes("'Transform':{'x':1.50}"),
                sometimes(pick(List.of(
                        "'Follow':{'targetId':" + target() + "}", "'Lamp':{'mode':'off'}", "'Persistent':true"))),
                "'EntityAttributes':"
                        + braces(
                                sometimes("'guid':'" + pick(GUIDS) + "'"),
                                depth == 0 ? sometimes("'parentId':" + target()) : ""));
        String instance = random.nextBoolean() || depth > 1
                ? ""
                : braces(
                                "'prefab':'" + pick(List.of("cart", "cart", "cart", "wheel", "clock")) + "'",
                                sometimes("'removed':[" + pick(MEMBERS) + "]"),
                                sometimes("'moved':{'" + pick(MEMBERS) + "':" + target() + "}"),
                                sometimes("'overrides':{'" + pick(MEMBERS) + "':{'Frozen':true}}"),
                                "'added':" + nodes(() -> "'parentLocalId':" + pick(MEMBERS), depth + 1))
                        .replaceAll("^.|.$", "");
        return braces(
                "'name':'n" + names++ + "'",
                placement,
                sometimes("'guid':'" + pick(GUIDS) + "'"),
                "'traits':" + traits,
                instance,
                depth == 1 ? sometimes("'children':" + nodes(() -> "", 2)) : "");
    }

    private String nodes(Supplier<String> placement, int depth) {
        return Stream.generate(() -> node(placement.get(), depth))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private void writeScene(int seed) {
        random = new Random(seed * 7919L);
        game.scene(
                "a",
                "",
                IntStream.range(0, 5)
                        .mapToObj(at -> node(sometimes("'id':" + (at + 3)), 0))
                        .toArray(String[]::new));
    }

    private SceneManager load(List<Problem> found) {
        SceneManager scenes = SceneManager.builder(game.root())
                .traits(new TraitSet("Game", ProjectFolder.GAME.registry().types()))
                .problems(found::add)
                .build();
        scenes.loadNow(SCENE);
        return scenes;
    }

    /** By guid: each entity's parent, and its traits but for those that say how the file made it. */
    private Map<String, String> state() {
        try (SceneManager scenes = load(new ArrayList<>())) {
            WorldReader reader = new WorldReader(scenes);
            Map<String, String> state = new TreeMap<>();
            for (long entity : reader.authoredEntities()) {
                long parent = scenes.graph().parent(entity);
                state.put(
                        scenes.world().guid(entity),
                        (parent == World.NONE ? "" : scenes.world().guid(parent)) + " "
                                + scenes.graph().name(entity) + " "
                                + reader.savedTraits(entity).has("Path"));
            }
            return state;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void validateReportsEveryFindingOfALoad(int seed) {
        writeScene(seed);
        List<Problem> loaded = new ArrayList<>();
        load(loaded).close();
        Function<Problem, String> brief =
                found -> found.place().file() + ":" + found.place().line() + " " + found.code();
        assertThat(game.problems(SCENE).stream().map(brief).toList())
                .containsAtLeastElementsIn(loaded.stream().map(brief).distinct().toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyGuidOfALoadMutatesThatSameEntityAndNoOther(int seed) {
        writeScene(seed);
        String written = game.read(SCENE);
        Map<String, String> before = state();
        for (String guid : before.keySet()) {
            game.write(SCENE, written);
            MutationResult result;
            try {
                result = game.mutate("{'op':'setTrait','entity':{'guid':'" + guid + "'},'trait':'Path'}");
            } catch (ProblemException refused) {
                assertThat(refused.problem().message()).contains("another entity has too");
                assertThat(game.read(SCENE)).isEqualTo(written);
                return;
            }
            Map<String, String> expected = new TreeMap<>(before);
            expected.put(guid, before.get(guid).replace("false", "true"));
            assertThat(result.errors()).isEmpty();
            assertWithMessage("%s of %s", guid, written).that(state()).isEqualTo(expected);
        }
    }

    @Test
    void removingAnAddedNodeLeavesItsSiblingsAndTheirGuids() {
        game.scene(
                "a",
                "",
                "{'prefab':'cart','guid':'G','removed':[2],'added':[{'parentLocalId':2,'name':'hubcap'},"
                        + "{'parentLocalId':1,'name':'lamp'},{'parentLocalId':1,'name':'flag'},{'parentLocalId':1,'name':'rope'}]}");
        Map<String, String> expected = state();
        String flag = expected.keySet().stream()
                .filter(guid -> expected.get(guid).contains("flag"))
                .findFirst()
                .orElseThrow();
        game.mutate("{'op':'removeEntity','entity':{'guid':'" + flag + "'}}");
        expected.remove(flag);
        assertThat(state()).isEqualTo(expected);
    }
}
