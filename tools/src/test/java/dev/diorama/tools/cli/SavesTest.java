package dev.diorama.tools.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.cave.CaveFolder.lantern;
import static dev.diorama.tools.cli.Outcome.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.scene.LevelEdit;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.CaveGame;
import dev.diorama.tools.cave.LanternRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that guard saves across a release. */
class SavesTest {
    @TempDir
    Path temporary;

    private CaveFolder game;
    private Path saves;
    private Path slot;

    @BeforeEach
    void makeProject() {
        game = new CaveFolder(temporary.resolve("game"));
        saves = temporary.resolve("old saves");
        slot = saves.resolve("slot-quick.save");
        game.scene("level", lantern("lamp", 1));
        game.scene("cellar", lantern("stub", 1));
    }

    private LoadResult play(boolean resumes) {
        try (SceneManager scenes = CaveGame.builder(AssetSource.folder(game.root()))
                .rememberChanges()
                .build()) {
            LoadResult result =
                    resumes ? scenes.await(scenes.saveGames(saves).load("quick")) : scenes.loadNow("cellar");
            if (!resumes) {
                scenes.loadNow("level");
                LanternRef.of(scenes.world(), scenes.world().findByGuid("lamp")).fuel(5);
            }
            scenes.await(scenes.saveGames(saves).save("quick", "By the lamp"));
            return result;
        }
    }

    @Test
    void inspectShowsASaveAndWhatItWouldTakeUp() throws IOException {
        play(false);
        game.scene("level", lantern("lamp", 2), lantern("key", 1));
        game.scene("cellar");
        Path sent = Files.move(slot, temporary.resolve("My game (2).SAVE"));

        assertThat(run("inspect", sent, "--root", game.root())
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith("savedAt")))
                .containsExactly(
                        "slot: quick",
                        "summary: By the lamp",
                        "scenes/level.scene.json (primary, 2 entities)",
                        "  lamp  [Lantern]",
                        "  key  [Lantern]",
                        "cellar (remembered)",
                        "Loading it takes up 3 edits of the project's files.",
                        "  level: lost the edit to Lantern.fuel of lamp",
                        "  level: added key",
                        "  cellar: removed stub")
                .inOrder();
        JsonNode alone = run("inspect", sent, "--json").json();
        assertThat(alone.at("/entities/0/traits/Lantern/fuel").asInt()).isEqualTo(5);
        assertThat(alone.at("/warnings/0/code").asText()).isEqualTo("no-project");
        assertThat(alone.get("edits")).isEmpty();
    }

    @Test
    void validateOnAFolderOfSavesIsAReleaseCheck() throws IOException {
        play(false);
        game.scene("level", lantern("lamp", 2));
        Outcome fine = run("validate", "--strict", game.root(), saves);
        assertThat(fine.out().lines())
                .containsExactly(
                        slot + ": level: lost the edit to Lantern.fuel of lamp",
                        "Checked 3 files: 0 errors, 0 warnings.");
        assertThat(fine.code()).isEqualTo(0);

        game.scene("cellar", "{'traits':{'Lantern':{}}}");
        Files.write(saves.resolve("cut.save"), Arrays.copyOf(Files.readAllBytes(slot), 100));
        Outcome failed = run("validate", "--json", "--root", game.root(), saves);
        assertThat(failed.json().get("findings").findValuesAsText("code"))
                .containsExactly("damaged-save", "entries-without-guids");
        assertThat(failed.code()).isEqualTo(1);
    }

    @Test
    void importNamesEntriesAsTheyWereLoadedSoThatSavesCanFollowThem() {
        game.prefab("torch", "'fuel':4");
        game.scene(
                "level",
                lantern("lamp", 1),
                "{'traits':{'Lantern':{'fuel':1.0}}}",
                "{'prefab':'" + CaveFolder.guid("torch") + "','added':[{'parentLocalId':1,'traits':{}}]}");
        play(false);
        JsonNode before =
                run("inspect", game.root().resolve(CaveFolder.LEVEL), "--json").json();

        assertThat(run("import", game.root()).out().lines()).hasSize(1);

        assertThat(run("inspect", game.root().resolve(CaveFolder.LEVEL), "--json")
                        .json())
                .isEqualTo(before);
        assertThat(run("import", game.root()).out()).contains("Nothing to import");
        assertThat(play(true).warnings()).isEmpty();
        game.write(CaveFolder.LEVEL, game.read(CaveFolder.LEVEL).replace("\"fuel\": 1.0", "\"fuel\": 3"));
        assertThat(play(true).edits().stream().map(LevelEdit::part)).containsExactly("Lantern.fuel");
    }

    @Test
    void schemaDiffPassesWhatTheGamesStepsHandle() {
        String schema = "{'traits':{'Lantern':{'category':'component','fields':{'%s':{'kind':'int'}}}}}";
        Path now = game.write("new.json", schema.formatted("fuel"));
        Outcome handled = run(
                "schema",
                "diff",
                game.write("a.json", schema.formatted("oil")),
                now,
                "--classpath",
                "target/test-classes");
        assertThat(handled.out()).contains("Lantern.oil: It is gone, and a migration step handles that.");
        assertThat(handled.code()).isEqualTo(0);
        assertThat(run("schema", "diff", game.write("b.json", schema.formatted("wax")), now)
                        .code())
                .isEqualTo(1);
    }
}
