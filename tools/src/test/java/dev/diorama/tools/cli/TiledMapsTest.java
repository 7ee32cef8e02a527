package dev.diorama.tools.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.cli.Outcome.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.scene.SceneManager;
import dev.diorama.tiled.Tiled;
import dev.diorama.tiled.TiledLevel;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.CaveTraits;
import dev.diorama.tools.cave.Lantern;
import dev.diorama.tools.server.DevServer;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TiledMapsTest {
    private static final String MAP = """
            <map width='4' height='4' tilewidth='16' tileheight='16'>
             <tileset firstgid='1' source='../art/set.tsx'/>
             <objectgroup id='1' name='Things'>
              <object id='1' name='lamp' template='../art/lamp.tx'/>%s
             </objectgroup>
            </map>""";

    @TempDir
    Path temporary;

    private CaveFolder game;
    private Path map;

    @BeforeEach
    void makeProject() {
        game = new CaveFolder(temporary.resolve("game"));
        game.write("art/tiles.png", "");
        game.write("art/set.tsx", "<tileset><image source='tiles.png'/></tileset>");
        template("4");
        map = game.write("scenes/cave.tmx", MAP.formatted(""));
    }

    private void template(String fuel) {
        game.write(
                "art/lamp.tx",
                "<template><object type='Lantern'><properties><property name='fuel' value='" + fuel
                        + "'/></properties></object></template>");
    }

    private static SceneManager manager(AssetSource project) {
        return SceneManager.builder(project)
                .traits(CaveTraits.ALL)
                .importer(Tiled.MAPS)
                .build();
    }

    private static double fuelIn(SceneManager scenes) {
        return scenes.world()
                .get(scenes.graph().findByName("lamp"), Lantern.class)
                .fuel();
    }

    @Test
    void inspectAndValidateNameTheMapAndNothingWritesToIt() {
        assertThat(run("inspect", map).out()).contains("      lamp  [");
        assertThat(run("validate", "--strict", game.root()).code()).isEqualTo(0);
        assertThat(run("resave", map).err()).contains("cave.tmx: unwritable-file");

        template("lots");
        assertThat(run("validate", map).out()).startsWith(map + ":4:1: wrong-type: object 1 \"lamp\": Lantern.fuel");
        assertThat(game.root().resolve("scenes").toFile().list()).asList().containsExactly("cave.tmx");
    }

    @Test
    void validateReportsOnceWhatALoadWouldPassOver() throws IOException {
        game.write("prefabs/foes/orc.prefab.json", "{'id':'orc','version':2,'entities':[{'localId':1,'traits':{}}]}");
        game.write(
                "scenes/cave.tmx",
                MAP.formatted(
                        "<object id='2' type='orc'/><object id='3' type='Lantren'/><object id='4' type='rock'/>"));
        Files.delete(game.root().resolve("art/tiles.png"));
        template("lots");

        assertThat(run("validate", map).out().lines().map(line -> line.replaceAll(".*?:1: ([a-z-]+): .*", "$1")))
                .containsExactly(
                        "missing-image",
                        "unknown-class",
                        "unknown-class",
                        "wrong-type",
                        "Checked 1 file: 1 error, 3 warnings.");
    }

    @Test
    void afterImportAMapKeepsItsGuidsWhenItMoves() throws IOException {
        JsonNode before = run("inspect", map, "--json").json().at("/entities/2");
        run("import", game.root());
        assertThat(run("import", game.root()).out()).contains("Nothing to import");
        Files.move(map.resolveSibling("cave.tmx.meta.json"), map.resolveSibling("grotto.tmx.meta.json"));
        Path moved = Files.move(map, map.resolveSibling("grotto.tmx"));

        assertThat(run("inspect", moved, "--json").json().at("/entities/2")).isEqualTo(before);
    }

    @Test
    void aPackageHoldsTheMapCookedAndAllThatItsTilesNeed() {
        Path out = temporary.resolve("out");
        assertThat(run("package", map, "--out", out).code()).isEqualTo(0);

        assertThat(Files.exists(out.resolve("scenes/cave.scene.json.cooked"))).isTrue();
        assertThat(Files.exists(out.resolve("art/tiles.png"))).isTrue();
        try (SceneManager scenes = manager(path -> Files.newInputStream(out.resolve(path)))) {
            assertThat(scenes.loadNow("cave").warnings()).isEmpty();
            assertThat(fuelIn(scenes)).isEqualTo(4);
            String file = scenes.world()
                    .get(scenes.graph().findByName("cave"), TiledLevel.class)
                    .map();
            assertThat(scenes.assets().manifest().find(file).path()).isEqualTo("scenes/cave.tmx");
        }
    }

    @Test
    void aRunningGameFollowsTheMapAndItsTemplates() {
        try (SceneManager scenes = manager(AssetSource.folder(game.root()))) {
            scenes.loadNow("cave");
            DevServer server = DevServer.start(scenes, 0);
            game.write("scenes/cave.tmx", MAP.formatted("<object id='2' name='rock'/>"));
            while (scenes.graph().findByName("rock") == World.NONE) {
                scenes.update(0);
            }
            template("9");
            while (fuelIn(scenes) == 4) {
                scenes.update(0);
            }
            server.close();

            assertThat(fuelIn(scenes)).isEqualTo(9);
        }
    }

    @Test
    void theExportedTypesHaveTheDefaultsOfTraitsAndPrefabs() {
        game.prefab("torch", "'fuel':4");
        Map<String, JsonNode> types = new HashMap<>();
        run("schema", "tiled", "--root", game.root())
                .json()
                .forEach(type -> types.put(type.path("name").asText(), type));
        game.write("art/lamp.tx", "<template><object type='Lantern'/></template>");
        JsonNode loaded = run("inspect", map, "--json").json().at("/entities/2/traits/Lantern");

        assertThat(types.get("torch").at("/members/0/value/fuel").asInt()).isEqualTo(4);
        assertThat(types.get("Lantern").at("/members/0/name").asText()).isEqualTo("fuel");
        assertThat(types.get("Lantern").at("/members/0/value").asDouble())
                .isEqualTo(loaded.path("fuel").asDouble());
        assertThat(types).doesNotContainKey("TiledObject");
    }
}
