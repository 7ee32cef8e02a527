package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.json;
import static dev.diorama.testgame.GameFolder.saved;
import static dev.diorama.testgame.GameFolder.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.Transform;
import dev.diorama.core.Transient;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.AimRef;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Score;
import dev.diorama.testgame.SpeedRef;
import dev.diorama.trait.TraitStep;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a scene's text means, and what a save writes. */
class SceneFileTest {
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
    }

    @Test
    void aSaveHasEveryFieldInTheFixedOrderAndStyle() {
        game.write(
                "scenes/a.scene.json",
                "{'zeta':1.50,'entities':[{'traits':{'Stunned':{},'Aardvark':[],'Health':{}},'name':'é😀','guid':'g'}],"
                        + "'version':12,'id':'a','$schema':'s.json'}");
        game.load("a").save();

        assertThat(game.read("scenes/a.scene.json")).isEqualTo("""
                {
                  "$schema": "s.json",
                  "id": "a",
                  "version": 12,
                  "resources": [],
                  "entities": [
                    {
                      "name": "é😀",
                      "traits": {
                        "Aardvark": [],
                        "EntityAttributes": {
                          "name": "é😀",
                          "isActive": true,
                          "sortOrder": 0,
                          "parentId": "",
                          "layer": "",
                          "guid": "g",
                          "editorFolder": ""
                        },
                        "Health": {
                          "points": 10
                        },
                        "Stunned": true
                      }
                    }
                  ],
                  "zeta": 1.50
                }
                """);
    }

    @Test
    void extremeNumbersRoundTrip() {
        game.scene("a");
        SceneManager scenes = game.load("a");
        Transform pose = new Transform(
                Float.NaN,
                Float.POSITIVE_INFINITY,
                Float.NEGATIVE_INFINITY,
                -0f,
                Float.MIN_VALUE,
                0.1f,
                1e21f,
                3,
                Float.MAX_VALUE);
        Score score = new Score(Long.MIN_VALUE, -0.0);
        scenes.world().setGuid(scenes.world().spawn(pose, score), "e");
        scenes.save();
        World world = game.load("a").world();

        assertThat(world.get(world.findByGuid("e"), Transform.class)).isEqualTo(pose);
        assertThat(world.get(Score.class)).isEqualTo(score);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void referencesResolveInAnyOrderByGuidOrNumberAndAreWrittenAsGuids() {
        game.scene(
                "a",
                "{'id':7,'name':'hunter','traits':{'EntityAttributes':{'parentId':3,'guid':'hunter'},'Aim':{'targetId':'prey'},"
                        + "'Route':{'stops':[{'placeId':3},{'placeId':0},{'placeId':1}]}}}",
                "{'id':3,'name':'prey','traits':{'EntityAttributes':{'guid':'prey'}}}",
                entity("zero", ""),
                entity("one", ""));
        SceneManager scenes = game.load("a");
        World world = scenes.world();
        JsonNode entry = saved(scenes).at("/entities/0");

        assertThat(world.get(world.findByGuid("hunter"), Aim.class).targetId()).isEqualTo(world.findByGuid("prey"));
        assertThat(entry.has("id")).isFalse();
        assertThat(entry.at("/traits/EntityAttributes/parentId").asText()).isEqualTo("prey");
        assertThat(entry.at("/traits/Route/stops").findValuesAsText("placeId"))
                .containsExactly("prey", "", "one")
                .inOrder();
    }

    @Test
    void aMissingTargetClearsOrStripsAndIsSavedUntilTheGameDecides() {
        game.scene("a", entity("e", "'Aim':{'targetId':'gone'},'Chase':{'preyId':'gone','pace':9}"));
        SceneManager scenes = game.load("a");
        World world = scenes.world();
        long entity = world.findByGuid("e");

        long gone = world.get(entity, Aim.class).targetId();
        assertThat(world.isWaiting(gone) && !world.isAlive(gone)).isTrue();
        assertThat(world.has(entity, Chase.class)).isFalse();
        assertThat(game.takeCodes()).containsExactly("dangling-reference", "dangling-reference");
        world.set(entity, new Aim(gone, 2));
        assertThat(saved(scenes).at("/entities/0/traits/Aim")).isEqualTo(json("{'targetId':'gone','spread':2}"));
        assertThat(saved(scenes).at("/entities/0/traits/Chase")).isEqualTo(json("{'preyId':'gone','pace':9}"));
        AimRef.of(world, entity).targetId(World.NONE);
        world.remove(entity, Chase.class);
        assertThat(text(scenes)).doesNotContain("gone");
    }

    @Test
    void whatDoesNotFitIsReportedOnceAndKeptToTheDigit() {
        String odd = "'Future':{'n':1.10000000000000000001},'Speed':{'x':'fast','y':1,'z':2.50},'Health':7,"
                + "'Route':{'stops':[{'pause':1,'note':'first'},{'pause':2,'note':'second'}]}";
        game.scene("a", entity("e", odd).replaceFirst("\\{", "{'memo':[1e3],"), entity("f", odd));
        SceneManager scenes = game.load("a");
        World world = scenes.world();
        long entity = world.findByGuid("e");

        assertThat(game.problems.stream()
                        .map(problem -> problem.place().line())
                        .distinct()
                        .toList())
                .containsExactly(2);
        assertThat(game.takeCodes())
                .containsExactly(
                        "unknown-trait", "wrong-type", "unknown-field", "wrong-type", "unknown-field", "unknown-key");
        SpeedRef.of(world, entity).y(5);
        assertThat(text(scenes)).containsMatch("(?s)1\\.10000000000000000001.*\"Health\": 7.*\"fast\".*2\\.50.*1e3");

        SpeedRef.of(world, entity).x(3);
        world.set(entity, new Health(1));
        world.set(entity, new Route(List.of(new Route.Stop(0, 2))));
        JsonNode traits = saved(scenes).at("/entities/0/traits");
        assertThat(traits.get("Speed")).isEqualTo(json("{'x':3,'y':5,'z':2.5}"));
        assertThat(traits.get("Health")).isEqualTo(json("{'points':1}"));
        assertThat(traits.at("/Route/stops")).isEqualTo(json("[{'placeId':'','pause':2,'note':'second'}]"));
    }

    @Test
    void badParentsAreReportedCutAndKept() {
        game.scene(
                "a",
                entity("b", "a", ""),
                entity("a", "b", ""),
                entity("self", "self", ""),
                entity("lost", "nobody", ""));
        SceneManager scenes = game.load("a");

        assertThat(game.takeCodes()).containsExactly("parent-cycle", "parent-cycle", "dangling-parent");
        assertThat(scenes.graph().findByPath("a/b")).isNotEqualTo(World.NONE);
        assertThat(saved(scenes).findValuesAsText("parentId"))
                .containsExactly("a", "b", "self", "nobody")
                .inOrder();
        scenes.graph().setParent(scenes.world().findByGuid("lost"), World.NONE);
        assertThat(text(scenes)).doesNotContain("nobody");
    }

    @Test
    void aSecondEntryWithAGuidStaysInTheFileButNotInTheWorld() {
        game.scene("a", entity("e", "'Health':{'points':1}"), entity("e", "'Health':{'points':2}"), entity("last", ""));
        SceneManager scenes = game.load("a");

        assertThat(game.takeCodes()).containsExactly("duplicate-guid");
        assertThat(scenes.world().query(Health.class).count()).isEqualTo(1);
        assertThat(saved(scenes).findValuesAsText("points"))
                .containsExactly("1", "2")
                .inOrder();
        assertThat(saved(scenes).findValuesAsText("guid"))
                .containsExactly("e", "e", "last")
                .inOrder();
    }

    @Test
    void transientSubtreesRuntimeFieldsAndTheFallbackClockAreNotWritten() {
        game.scene("a");
        SceneManager scenes = game.load("a");
        World world = scenes.world();
        long spark = world.spawnChild(world.spawn(new Transient()), new Health(1));
        world.spawn(new Rigid(1, "body"), new Aim(spark, 0));

        assertThat(saved(scenes).get("entities")).hasSize(1);
        assertThat(saved(scenes).at("/entities/0/traits/Rigid")).isEqualTo(json("{'mass':1}"));
        assertThat(saved(scenes).at("/entities/0/traits/Aim/targetId").asText()).isEmpty();
    }

    @Test
    void declaredRulesAreCheckedWithTheirLines() {
        game.scene(
                "a",
                entity("s1", "'Score':{}"),
                entity("s2", "'Score':{}"),
                entity("r", "'Rigid':{}"),
                entity("c", "'Chase':{'preyId':'r'}"));
        World world = game.load("a").world();

        assertThat(game.problems.stream()
                        .map(problem -> problem.code() + ":" + problem.place().line())
                        .toList())
                .containsExactly("duplicate-singleton:3", "missing-required-trait:4", "wrong-target:5");
        assertThat(world.has(world.findByGuid("r"), Transform.class)).isTrue();
    }

    @Test
    void formerNamesAndTheGamesOwnStepsBringOldFilesUpToDate() {
        game.scene("a", entity("e", "'Life':{'hitPoints':3},'Speed':{'x':100}"));
        TraitStep toMetres = new TraitStep("Speed", 1, fields -> fields.setDouble("x", fields.getDouble("x", 0) / 100));
        SceneManager scenes = game.builder().migrations(toMetres).build();
        scenes.loadNow("a");
        scenes.save();
        scenes.loadNow("a");

        assertThat(saved(scenes).at("/entities/0/traits/Health")).isEqualTo(json("{'points':3}"));
        assertThat(saved(scenes).at("/entities/0/traits/Speed/x").intValue()).isEqualTo(1);
        assertThat(saved(scenes).get("traitVersions")).isEqualTo(json("{'Speed':1}"));
        assertThat(game.problems).isEmpty();
    }

    @Test
    void anOldVersionGivenLastIsMigratedAndAMissingOneReported() {
        game.write(
                "scenes/old.json",
                "{'entities':[{'id':1,'traits':{'Persistent':{'guid':'kept'},'EntityAttributes':{}}}],'version':7}");
        game.write("scenes/none.json", "{'entities':[{'name':'x'}]}");
        SceneManager scenes = game.load("old");

        assertThat(scenes.primary().fileVersion()).isEqualTo(7);
        assertThat(scenes.world().findByGuid("kept")).isNotEqualTo(World.NONE);
        assertThat(game.takeCodes()).isEmpty();
        assertThat(text(game.load("none"))).isEqualTo(text(game.load("none")));
        assertThat(game.takeCodes()).containsExactly("missing-version", "missing-version");
    }

    @Test
    void aRewriteThatCouldCutAnUnknownTraitsNumericReferenceIsRefused() {
        game.scene("a", "{'id':5,'traits':{}}", "{'id':6,'traits':{'Hinge':{'otherId':5}}}");
        String before = game.read("scenes/a.scene.json");
        SceneManager scenes = game.load("a");

        assertThat(assertThrows(ProblemException.class, scenes::save).problem().code())
                .isEqualTo("numeric-reference");
        assertThat(game.read("scenes/a.scene.json")).isEqualTo(before);
    }

    @Test
    void filesAsPeopleSaveThemGiveTheSameWorld() throws IOException {
        game.scene("clean", entity("дверь", "'Speed':{'x':1.5}"));
        String clean = game.read("scenes/clean.scene.json");
        String expected = text(game.load("clean"));
        for (byte[] bytes : List.of(
                ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_8),
                clean.getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE),
                clean.replace("\n", "\r\n").replace("1.5}", "15e-1,}").getBytes(StandardCharsets.UTF_8))) {
            Files.write(game.root.resolve("scenes/my level.scene.json"), bytes);
            assertThat(text(game.load("my level"))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'version':12,'entities':[~{'traits':{'Health':{'points':1,'hitPoints':2}}}]} | repeated-key
            {'version':12,'entities':[~{'traits':{'X':{},'X':{}}}]}                       | repeated-key
            {'version':12,'entities':[~5]}                                                | bad-structure
            {'version':12,'entities':[~{'traits':[]}]}                                    | bad-structure
            {'entities':[],~'version':2}                                                  | unsupported-version
            {'version':12,~'entities':{}}                                                 | not-a-scene
            """)
    void aBrokenFileIsRefusedWithItsNameLineAndCause(String content, String code) {
        game.write("scenes/bad.scene.json", content.replace('~', '\n'));
        Problem problem =
                assertThrows(ProblemException.class, () -> game.load("bad")).problem();

        assertThat(problem.toString()).startsWith("scenes/bad.scene.json:2:");
        assertThat(problem.code()).isEqualTo(code);
    }

    @Test
    void aPrefabIsNoScene() {
        game.prefab("p", GameFolder.row(1, 0, "root", ""));

        assertThat(assertThrows(ProblemException.class, () -> game.load("prefabs/p.prefab.json"))
                        .problem()
                        .code())
                .isEqualTo("not-a-scene");
    }
}
