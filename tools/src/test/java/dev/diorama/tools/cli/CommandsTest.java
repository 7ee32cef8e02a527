package dev.diorama.tools.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.cave.CaveFolder.LEVEL;
import static dev.diorama.tools.cave.CaveFolder.basedOn;
import static dev.diorama.tools.cave.CaveFolder.entity;
import static dev.diorama.tools.cave.CaveFolder.guid;
import static dev.diorama.tools.cave.CaveFolder.instance;
import static dev.diorama.tools.cave.CaveFolder.json;
import static dev.diorama.tools.cave.CaveFolder.lantern;
import static dev.diorama.tools.cli.Outcome.run;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.Turns;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands in this process, where the cave's traits are on the class path. */
class CommandsTest {
    @TempDir
    Path temporary;

    private CaveFolder game;
    private Path level;

    @BeforeEach
    void makeProject() {
        game = new CaveFolder(temporary.resolve("game"));
        level = game.scene("level", lantern("lamp", 1));
    }

    @Test
    void inspectShowsTheChainPrefabMembersAndWhatASwapCarries() {
        game.prefab("torch", "'fuel':4", "{'localId':2,'traits':{'EntityAttributes':{'name':'flame','parentId':1}}}");
        game.scene("base", entity("hero", "", "'Transform':{'x':2}"), entity("hat", "hero", "'Transform':{'y':3}"));
        game.sceneWith("level", basedOn("base"), lantern("lamp", 1), entity("pet", "", "'Persistent':true"));
        Path next = game.sceneWith("next", basedOn("base"), instance("held", "torch"), entity("odd", "", "'Moss':{}"));

        JsonNode result = run("inspect", level, "--then", next, "--json").json();

        assertThat(result.path("scenes"))
                .isEqualTo(json(
                        "[{'guid':'%s','path':'scenes/base.scene.json','role':'base'},{'guid':'%s','path':'scenes/next.scene.json','role':'primary'}]"
                                .formatted(guid("base"), guid("next"))));
        JsonNode entities = result.path("entities");
        assertThat(entities.valueStream().map(entity -> entity.path("name").asText()))
                .containsExactly("hero", "hat", "torch", "flame", "odd", "pet")
                .inOrder();
        assertThat(entities.at("/0/parent").isNull()).isTrue();
        assertThat(entities.at("/1/parent").asText()).isEqualTo("hero");
        assertThat(entities.at("/1/world")).isEqualTo(json("[1,0,0,0,0,1,0,0,0,0,1,0,2,3,0,1]"));
        assertThat(entities.at("/2/traits/Lantern/fuel").asInt()).isEqualTo(4);
        assertThat(entities.at("/5/scene").asText()).isEqualTo(guid("level"));
        assertThat(result.at("/warnings/0/code").asText()).isEqualTo("unknown-trait");
        assertThat(result.at("/warnings/0/file").asText()).isEqualTo(next.toString());
        assertThat(result.at("/warnings/0/line").asInt()).isEqualTo(3);
    }

    @Test
    void theTreeShowsEachEntityUnderItsParent() {
        game.scene(
                "level", entity("top", "", ""), entity("a", "top", ""), entity("b", "top", ""), entity("a1", "a", ""));
        assertThat(run("inspect", level).out().lines().skip(1))
                .containsExactly("  top", "    a", "      a1", "    b")
                .inOrder();
    }

    @Test
    void theTreeKeepsANameOnItsLine() {
        game.scene("level", lantern("lamp", 1), entity("a\\nb\\u001b$1", "lamp", ""));
        assertThat(run("inspect", level).out().lines())
                .containsExactly(LEVEL + " (primary, 2 entities)", "  lamp  [Lantern]", "    a\\u000ab\\u001b$1")
                .inOrder();
    }

    @Test
    void aBrokenFileIsOneFindingInEveryCommandAndIsLeftAlone() {
        game.write(LEVEL, "{'version':12,\n'entities':[}");
        Path ops = game.write("ops.txt", "[]");
        for (List<Object> command : List.<List<Object>>of(
                List.of("inspect", level),
                List.of("resave", level),
                List.of("migrate", level),
                List.of("import", level),
                List.of("mutate", level, "--ops", ops),
                List.of("package", level, "--out", temporary.resolve("out")),
                List.of("serve", level, "--port", 0))) {
            Outcome outcome = run(command.toArray());
            assertWithMessage("%s", command).that(outcome.code()).isEqualTo(1);
            assertThat(outcome.err()).startsWith(level + ":2:13: invalid-json: ");
            assertThat(outcome.err().lines()).hasSize(1);
        }
        assertThat(game.read(LEVEL)).endsWith("[}");
    }

    @Test
    void wrongUsageIsTwo() {
        for (String line : List.of("frobnicate", "schema", "validate", "mutate a.json", "serve --port 70000")) {
            assertWithMessage(line).that(run((Object[]) line.split(" ")).code()).isEqualTo(2);
        }
        assertThat(run().code()).isEqualTo(2);
        assertThat(run("schema", "diff", "--help").code()).isEqualTo(0);
    }

    @Test
    void resaveWritesInPlaceOrElsewhereAndRefusesAPrefab() throws IOException {
        String before = game.read(LEVEL);
        Path copy = temporary.resolve("copy.json");
        assertThat(run("resave", level, "--out", copy).code()).isEqualTo(0);
        assertThat(game.read(LEVEL)).isEqualTo(before);
        assertThat(run("resave", level).code()).isEqualTo(0);
        assertThat(game.read(LEVEL)).isEqualTo(Files.readString(copy));
        assertThat(game.read(LEVEL)).contains("\"reach\": 0");
        assertThat(run("resave", game.prefab("torch", "")).err()).contains("not-a-scene");
    }

    @Test
    void validateFailsOnAFolderWithNothingToCheck(@TempDir Path empty) {
        assertThat(run("validate", empty).code()).isEqualTo(1);
    }

    @Test
    void validateFailsOnErrorsAndWithStrictOnWarnings() {
        game.scene("level", entity("lamp", "", "'Lantern':{'fule':1}"));
        assertThat(run("validate", level).code()).isEqualTo(0);
        Outcome strict = run("validate", game.root(), "--strict");
        assertThat(strict.code()).isEqualTo(1);
        assertThat(strict.out()).containsMatch("level.scene.json:2:\\d+: unknown-field: .*fuel");

        game.scene("level", entity("lamp", "nobody", ""));
        Outcome broken = run("validate", level, "--json");
        assertThat(broken.code()).isEqualTo(1);
        assertThat(broken.json().at("/findings/0/code").asText()).isEqualTo("dangling-parent");
        assertThat(broken.json().at("/findings/0/severity").asText()).isEqualTo("error");
        assertThat(run("validate", game.root().resolve("none")).out()).contains("missing-file");
    }

    @Test
    void theRootIsGivenOrIsTheFolderOrIsAboveScenesOrIsBesideTheFile() throws IOException {
        Path torch = game.prefab("torch", game.texture("glow", "dim"));
        Path deep = game.scene("world/deep", instance("held", "torch"));
        Path loose = game.write("maps/loose.scene.json", CaveFolder.sceneText("loose", "", instance("own", "torch")));
        Path link = Files.createSymbolicLink(temporary.resolve("link"), game.root());

        assertThat(run("validate", deep).code()).isEqualTo(0);
        assertThat(run("validate", game.root()).code()).isEqualTo(0);
        assertThat(run("validate", level.getParent(), torch.getParent()).code()).isEqualTo(0);
        assertThat(run("validate", loose).out()).contains("missing-prefab");
        assertThat(run("validate", loose, "--root", link).code()).isEqualTo(0);
        assertThat(run("validate", "maps/loose.scene.json", "--root", game.root())
                        .code())
                .isEqualTo(0);
        assertThat(run("validate", loose, "--root", level.getParent()).err()).contains("outside-project");
    }

    @Test
    void migrateRunsTheGamesStepsAndCheckOnlyReports() {
        game.write(LEVEL, "{'version':9,'entities':[" + entity("lamp", "", "'Lantern':{'oil':3}") + "]}");
        assertThat(run("migrate", game.root(), "--check"))
                .isEqualTo(new Outcome(1, "Out of date: " + level + System.lineSeparator(), ""));
        assertThat(game.read(LEVEL)).contains("oil");
        assertThat(run("migrate", game.root()).code()).isEqualTo(0);
        assertThat(game.read(LEVEL)).contains("\"fuel\": 3");
        assertThat(run("migrate", game.root(), "--check").code()).isEqualTo(0);
    }

    @Test
    void aFailedOpGivesOneAndItsPlaceInTheOpsFile() {
        Path ops = game.write(
                "ops.txt",
                "[{'op':'addEntity','name':'new'},\n{'op':'setTrait','entity':{'name':'lamp'},'trait':'Lantern','fields':{'fuel':'full'}}]");
        Outcome outcome = run("mutate", level, "--ops", ops);
        assertThat(outcome.code()).isEqualTo(1);
        assertThat(outcome.err()).startsWith(ops + ":2:");
        assertThat(outcome.err()).contains("wrong-type: op[1] (setTrait): ");
        assertThat(game.read(LEVEL)).contains("\"name\": \"new\"");
        assertThat(run("mutate", level, "--ops", game.root()).err()).contains("unreadable-file");
    }

    @Test
    void anOpFindsANameHoweverItsAccentsAreComposedAndATraitInWideLettersGetsAHint() {
        game.scene("level", lantern("café", 1));
        Path ops = game.write("ops.txt", "[{'op':'setTrait','entity':{'name':'cafe\\u0301'},'trait':'Ｌａｎｔｅｒｎ'}]");
        Outcome outcome = run("mutate", level, "--ops", ops);
        assertThat(outcome.code()).isEqualTo(0);
        assertThat(outcome.err()).contains("Did you mean \"Lantern\"?");
    }

    @Test
    void schemaDiffFailsOnlyOnAChangeThatOrphansData() {
        String schema = "{'traits':{'Rope':{'category':'component','fields':{%s}}}}";
        Path older = game.write("old.json", schema.formatted("'size':{'type':'number','kind':'int'}"));
        Path renamed = game.write("new.json", schema.formatted("'length':{'type':'number','kind':'int'}"));
        Outcome orphaning = run("schema", "diff", older, renamed);
        assertThat(orphaning.code()).isEqualTo(1);
        assertThat(orphaning.out()).contains("@FormerName(\"size\")");
        game.write("new.json", schema.formatted("'length':{'type':'number','kind':'int','formerNames':['size']}"));
        assertThat(run("schema", "diff", older, renamed).code()).isEqualTo(0);
        assertThat(run("schema", "diff", older, level).err()).contains("not-a-schema");
    }

    @Test
    void anExportedSchemaJudgesTheTraitsThatAWorldKeepsAsData() {
        Path schema = game.write(
                "Rope.schema.json", "{'traits':{'Rope':{'category':'component','fields':{'size':{'type':'number'}}}}}");
        game.scene("level", entity("good", "", "'Rope':{'size':1}"), entity("bad", "", "'Rope':{'size':'long'}"));
        JsonNode warnings =
                run("inspect", level, "--json", "--schema", schema).json().path("warnings");
        assertThat(warnings.findValuesAsText("code")).containsExactly("wrong-type");
    }

    @Test
    void importMintsWhatIsMissingOnce() {
        game.write("art/new.png", "pixels");
        assertThat(run("import", "--root", game.root()).out()).contains("new.png.meta.json");
        String sidecar = game.read("art/new.png.meta.json");
        assertThat(run("import", game.root()).out()).contains("Nothing to import");
        assertThat(game.read("art/new.png.meta.json")).isEqualTo(sidecar);
    }

    @Test
    void packageWithNoSceneNamedTakesWhatOnlyCodeLoadsAndCooksToTheSameBytes() throws IOException {
        Path out = temporary.resolve("out");
        game.texture("icon", "x");
        game.prefab("torch", "'fuel':4");
        game.write("notes.txt", "");
        assertThat(run("package", "--root", game.root(), "--out", out).code()).isEqualTo(0);
        byte[] first = Files.readAllBytes(out.resolve(LEVEL + ".cooked"));
        assertThat(run("package", game.root(), "--out", out).code()).isEqualTo(0);

        assertThat(Files.readAllBytes(out.resolve(LEVEL + ".cooked"))).isEqualTo(first);
        assertThat(Stream.of(LEVEL, "notes.txt", "art/icon.png", "prefabs/torch.prefab.json")
                        .filter(path -> Files.exists(out.resolve(path)))
                        .toList())
                .containsExactly("art/icon.png", "prefabs/torch.prefab.json");
        assertThat(run("inspect", out.resolve(LEVEL + ".cooked")).out())
                .isEqualTo(run("inspect", level).out());
        assertThat(run("validate", out).code()).isEqualTo(0);
    }

    @Test
    void packageOfASceneTakesOnlyWhatIsReachedAndWritesNothingWhenThatIsBroken() {
        Path out = temporary.resolve("out");
        game.texture("unused", "x");
        game.scene("level", entity("lamp", "", "'Lantern':{'glow':'" + guid("glow") + "'}"));
        assertThat(run("package", level, "--out", out).err()).contains("unresolved-asset");
        assertThat(Files.exists(out)).isFalse();
        game.texture("glow", "dim");
        assertThat(run("package", level, "--out", out, "--quiet")).isEqualTo(new Outcome(0, "", ""));
        assertThat(out.resolve("art").toFile().list()).asList().containsExactly("glow.png", "glow.png.meta.json");
    }

    @Test
    void progressShowsOnlyOnATerminalAndClearsItsLine() {
        for (boolean isTerminal : new boolean[] {true, false}) {
            StringWriter shown = new StringWriter();
            try (ProgressLine line = new ProgressLine(new PrintWriter(shown), isTerminal, Duration.ZERO)) {
                line.step(LEVEL, 3, 40);
            }
            assertThat(shown.toString()).matches(isTerminal ? "3/40 " + LEVEL + " +\r +\r" : "");
        }
    }

    @Test
    void realScenesValidateInspectAndResaveToAFixedPoint() throws IOException {
        Path samples = Path.of("../../shared/samples");
        assumeTrue(Files.isDirectory(samples), "skipped: there is no shared/samples folder beside the checkout");
        assertThat(run("validate", samples.resolve("modoki/scenes")).code()).isEqualTo(0);
        assertThat(run("validate", samples.resolve("modoki-v9")).code()).isEqualTo(0);
        try (Stream<Path> scenes = Files.list(samples.resolve("modoki/scenes"))) {
            for (Path scene : scenes.toList()) {
                assertThat(run("resave", scene, "--out", level).code()).isEqualTo(0);
                String first = game.read(LEVEL);
                assertThat(run("resave", level).code()).isEqualTo(0);
                assertThat(game.read(LEVEL)).isEqualTo(first);
                assertThat(run("inspect", level, "--json").json().path("entities"))
                        .isEqualTo(run("inspect", scene, "--json").json().path("entities"));
            }
        }
    }

    @Test
    void aFindingSaysSoWhenTheRootIsOnlyPartOfTheProject() {
        game.prefab("torch", "'fuel':4");
        game.scene("level", instance("held", "torch"));
        Path scenes = level.getParent();

        assertThat(run("validate", scenes).out()).containsMatch("missing-prefab: .* --root");
        assertThat(run("package", scenes, "--out", temporary.resolve("out")).err())
                .contains("If the project is " + scenes.getParent() + ",");
        assertThat(run("validate", scenes, "--root", scenes.getParent()).code()).isEqualTo(0);

        game.scene("level", instance("held", "lost"));
        assertThat(run("validate", level).out()).contains("missing-prefab");
        assertThat(run("validate", level).out()).doesNotContain("--root");
    }

    @Test
    void everyCommandThatRewritesASceneWaitsForAMutationOfIt() throws Exception {
        String old = "{'version':11,'entities':[%s]}";
        for (String command : List.of("resave", "migrate", "import")) {
            String before = old.formatted(lantern("lamp", 1));
            game.write(LEVEL, before);
            Outcome outcome = Turns.race(level, () -> run(command, level), () -> {
                assertWithMessage(command)
                        .that(CaveFolder.parse(game.read(LEVEL)))
                        .isEqualTo(json(before));
                game.write(LEVEL, old.formatted(lantern("torch", 2)));
            });
            assertThat(outcome.code()).isEqualTo(0);
            assertThat(game.read(LEVEL)).contains("\"torch\"");
        }
    }
}
