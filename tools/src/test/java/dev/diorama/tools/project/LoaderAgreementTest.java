package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.Transient;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.RandomEdits;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Textures;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** File-level work has no world, and must still see a file as the loader does. */
class LoaderAgreementTest {
    private static final String LEVEL = "scenes/level.scene.json";
    private static final List<String> DELTAS =
            List.of("overrides", "added", "removed", "removedTraits", "nestedOverrides", "moved", "nestedStructure");

    private GameFolder game;
    private SceneManager scenes;
    private World world;
    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        RandomEdits.writeNestedProject(game);
        scenes = game.load("level");
        world = scenes.world();
        project = new Project(AssetSource.folder(folder), Schema.of(world.traits()));
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("diorama.fuzz", 6));
    }

    private long[] entities() {
        return world.query(Filter.all().none(Transient.class).includingInactive())
                .toArray();
    }

    private List<Problem> findings(String path) {
        return project.validate(List.of(path), Progress.NONE).problems().stream()
                .filter(problem -> !problem.message().contains("\"Odd\""))
                .toList();
    }

    private void editAndSave(int seed) {
        RandomEdits edits = new RandomEdits(scenes, seed);
        IntStream.range(0, 40).forEach(step -> edits.makeOne());
        scenes.save();
        scenes.loadNow("level");
    }

    private MutationResult mutate(String op) {
        return project.mutate(LEVEL, "ops", json("[" + op + "]"), () -> "minted");
    }

    private static String setTrait(String guid, String trait, String fields) {
        return "{'op':'setTrait','entity':{'guid':'%s'},'trait':'%s','fields':{%s}}".formatted(guid, trait, fields);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatTheLoaderSavesValidatesAndSoDoesAReferenceToEachLoadedEntity(int seed) {
        editAndSave(seed);
        assertThat(findings(LEVEL)).isEmpty();

        game.scene(
                "watchers",
                Arrays.stream(entities())
                        .mapToObj(target -> entity("at " + target, "'Aim':{'targetId':'" + world.guid(target) + "'}"))
                        .toArray(String[]::new));
        assertThat(findings("scenes/watchers.scene.json")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theMembersOfARearrangedPrefabKeepTheirGuidsForBoth(int seed) {
        Random random = new Random(seed);
        List<String> guids = Arrays.stream(entities()).mapToObj(world::guid).toList();
        for (int round = 0; round < 3; round++) {
            long cart = world.findByGuid("cart");
            long[] members = scenes.graph().subtree(cart);
            int[][] rows = {{2}, {4}, {5}, {4, 2}, {4, 3}, {5, 2}};
            long child = scenes.prefabs().member(cart, rows[random.nextInt(rows.length)]);
            long parent = members[random.nextInt(members.length)];
            boolean fits = Arrays.stream(scenes.graph().subtree(child)).noneMatch(below -> below == parent);
            scenes.graph().setParent(child, fits ? parent : cart);
            scenes.prefabs().save(cart, "prefabs/cart.prefab.json");
            scenes.loadNow("level");
        }

        assertThat(Arrays.stream(entities()).mapToObj(world::guid).toList()).containsExactlyElementsIn(guids);
        game.scene(
                "watchers",
                guids.stream()
                        .map(guid -> entity("at " + guid, "'Aim':{'targetId':'" + guid + "'}"))
                        .toArray(String[]::new));
        assertThat(findings("")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPrefabThatTheLoaderSavesValidates(int seed) {
        editAndSave(seed);
        for (long root : scenes.primary().roots()) {
            if (!world.has(root, Transient.class)) {
                scenes.prefabs().save(root, "prefabs/saved" + root + ".prefab.json");
            }
        }
        scenes.save();
        assertThat(findings("")).isEmpty();
    }

    @Test
    void theEditsReachEveryKindOfDelta() {
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < 6; seed++) {
            RandomEdits.writeNestedProject(game);
            scenes.loadNow("level");
            editAndSave(seed);
            JsonNode saved = GameFolder.saved(scenes);
            DELTAS.stream().filter(key -> saved.findValue(key) != null).forEach(seen::add);
        }
        assertThat(seen).containsExactlyElementsIn(DELTAS);
    }

    @Test
    void aReferenceToARemovedMemberDangles() {
        long horn = scenes.graph().findByName("horn");
        game.scene("watchers", entity("watcher", "'Aim':{'targetId':'" + world.guid(horn) + "'}"));
        world.destroy(horn);
        scenes.save();
        assertThat(findings("scenes/watchers.scene.json").stream().map(Problem::code))
                .containsExactly("dangling-reference");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void changingOneFieldOfASavedFileChangesOneLineAndOneValueOfTheWorld(int seed) {
        editAndSave(seed);
        Arrays.stream(entities()).forEach(entity -> world.set(entity, new Health(1000)));
        scenes.save();
        scenes.loadNow("level");
        List<String> guids = Arrays.stream(entities()).mapToObj(world::guid).toList();
        // Every third, since each mutation is synced to the disk.
        for (int at = seed % 3; at < guids.size(); at += 3) {
            String guid = guids.get(at);
            world.set(world.findByGuid(guid), new Health(2000));
            List<String> before = game.read(LEVEL).lines().toList();
            assertThat(mutate(setTrait(guid, "Health", "'points':2000")).errors())
                    .isEmpty();
            List<String> after = game.read(LEVEL).lines().toList();
            assertWithMessage(guid).that(after).hasSize(before.size());
            assertThat(IntStream.range(0, after.size())
                            .filter(line -> !after.get(line).equals(before.get(line)))
                            .mapToObj(line -> after.get(line).strip()))
                    .containsExactly("\"points\": 2000");
        }
        Map<String, String> expected = GameFolder.state(scenes);
        scenes.loadNow("level");
        assertThat(GameFolder.state(scenes)).containsExactlyEntriesIn(expected);
        assertThat(GameFolder.text(scenes)).isEqualTo(game.read(LEVEL));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void opsLeaveTheWorldThatTheSameEditsInCodeLeave(int seed) {
        editAndSave(seed);
        long[] all = entities();
        Random random = new Random(seed);
        for (int at = 0; at < 24; at++) {
            long entity = all[random.nextInt(all.length)];
            if (!world.isAlive(entity)) {
                continue;
            }
            String guid = world.guid(entity);
            String op;
            if (at % 4 == 0) {
                world.set(entity, new Aim(entity, 0.1f));
                op = setTrait(guid, "Aim", "'targetId':'" + guid + "','spread':0.1");
            } else if (at % 4 == 1) {
                world.remove(entity, Speed.class);
                op = "{'op':'removeTrait','entity':{'guid':'" + guid + "'},'trait':'Speed'}";
            } else if (at % 4 == 2) {
                scenes.graph().setName(entity, "renamed");
                op = setTrait(guid, "EntityAttributes", "'name':'renamed'");
            } else {
                op = "{'op':'removeEntity','entity':{'guid':'" + guid + "'}}";
                if (wouldStrandAMember(entity)) {
                    assertThat(mutate(op).errors().get(0).message()).contains("was moved out of the instance");
                    continue;
                }
                world.destroy(entity);
            }
            assertWithMessage(op).that(mutate(op).errors()).isEmpty();
        }
        assertThat(withoutReferences(game.load("level"))).containsExactlyEntriesIn(withoutReferences(scenes));
        assertThat(findings(LEVEL).stream().filter(problem -> !problem.code().equals("dangling-reference")))
                .isEmpty();
    }

    /** A world makes such a member a plain entity, which takes the values that only a load has. */
    private boolean wouldStrandAMember(long root) {
        List<Long> going = Arrays.stream(scenes.graph().subtree(root)).boxed().toList();
        return Arrays.stream(entities())
                .anyMatch(entity -> !going.contains(entity)
                        && going.contains(scenes.prefabs().rootOf(entity)));
    }

    /** A file keeps a reference to what an op removed, where a world clears it. */
    private static Map<String, String> withoutReferences(SceneManager scenes) {
        Map<String, String> state = RandomEdits.withoutLinks(GameFolder.state(scenes));
        state.replaceAll((guid, text) -> text.replaceAll("(\"(target|place)Id\" ?: ?)\"[^\"]*\"", "$1"));
        return state;
    }

    @Test
    void anInstanceUnderItsOwnMemberIsACycleUnlessThatMemberWasMovedOut() {
        long horn = scenes.graph().findByName("horn");
        String adoption = setTrait("train", "EntityAttributes", "'parentId':'" + world.guid(horn) + "'");
        assertThat(mutate(adoption).errors().get(0).code()).isEqualTo("parent-cycle");

        scenes.graph().setParent(horn, world.findByGuid("depot"));
        scenes.save();
        assertThat(mutate(adoption).errors()).isEmpty();
        assertThat(findings(LEVEL)).isEmpty();
        scenes.loadNow("level");
        scenes.prefabs().save(world.findByGuid("depot"), "prefabs/depot.prefab.json");
        assertThat(findings("prefabs")).isEmpty();

        game.write(LEVEL, game.read(LEVEL).replace("\"3\": \"depot\"", "\"3\": \"train\""));
        assertThat(findings(LEVEL).stream().map(Problem::code)).containsExactly("parent-cycle");
    }

    @Test
    void aValueThatACodecWouldNotReadIsRefused() {
        assertThat(mutate(setTrait("cart", "Fuse", "'state':5")).errors().get(0).code())
                .isEqualTo("wrong-type");
        assertThat(mutate(setTrait("cart", "Fuse", "'state':'dry'")).changed()).isEqualTo(1);
    }

    @Test
    void aMistypedIdGetsTheNearestOne() {
        game.write("art/moss.png", "");
        game.write("art/moss.png.meta.json", "{'id':'art-moss'}");
        game.scene("level", entity("rock", "'Picture':{'image':'art-mos'}"));
        assertThat(findings(LEVEL).get(0).message()).endsWith("Did you mean \"art-moss\"?");
    }

    @Test
    void aMutationKeepsResourcesAsASaveWould() {
        String picture = Textures.picture(game, "grass");
        scenes.save();
        String fields = picture.substring(picture.indexOf('{') + 1, picture.length() - 1);
        assertThat(mutate(setTrait("cart", "Picture", fields)).errors()).isEmpty();
        assertThat(GameFolder.text(game.load("level"))).isEqualTo(game.read(LEVEL));
    }
}
