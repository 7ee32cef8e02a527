package dev.diorama.tiled;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tiled.MapFolder.layer;
import static dev.diorama.tiled.MapFolder.object;
import static dev.diorama.tiled.MapFolder.properties;
import static dev.diorama.tiled.MapFolder.property;
import static dev.diorama.tiled.MapFolder.trait;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Transform;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Cell;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.StreamingRules;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapsTest {
    private MapFolder game;
    private SceneManager scenes;

    @BeforeEach
    void makeProject(@TempDir Path root) {
        game = new MapFolder(root);
    }

    @AfterEach
    void nothingElseWasFound() {
        assertThat(game.problems).isEmpty();
    }

    private long named(String name) {
        return scenes.graph().findByName(name);
    }

    private <T extends Record> T get(String name, Class<T> trait) {
        return scenes.world().get(named(name), trait);
    }

    private List<Float> positionOf(String name) {
        Vector3f position = scenes.graph().worldPosition(named(name), new Vector3f());
        return List.of(position.x, position.y);
    }

    @Test
    void anObjectIsAtItsAnchorWithYUpAndOffsetsInTheGamesUnits() {
        game.map(
                "hall",
                properties(property("unitScale", "float", "0.0625")),
                "<group id='2' name='Upper' offsetx='16' offsety='8'><objectgroup id='3' offsetx='16' visible='0'>",
                "<object id='1' name='ramp' x='32' y='16' rotation='90'><polygon points='0,0 16,-32'/></object>",
                "<object id='2' name='hero' class='Persistent' x='32' y='16' width='8' height='32'/>",
                "</objectgroup></group>");
        scenes = game.load("hall");

        assertThat(positionOf("ramp")).containsExactly(4f, 3.5f).inOrder();
        assertThat(get("ramp", Transform.class).rz()).isEqualTo((float) -Math.PI / 2);
        assertThat(get("ramp", TiledObject.class).points())
                .containsExactly(new TiledObject.Point(0, 0), new TiledObject.Point(1, 2));
        assertThat(scenes.graph().findByPath(named("hall"), "Upper")).isEqualTo(named("Upper"));
        assertThat(scenes.world().isActiveInHierarchy(named("ramp"))).isTrue();
        assertThat(positionOf("hero")).isEqualTo(positionOf("ramp"));
        assertThat(scenes.graph().parent(named("hero"))).isEqualTo(World.NONE);
        assertThat(get("hero", TiledObject.class).height()).isEqualTo(2);
        assertThat(get("hall", TiledLevel.class).width()).isEqualTo(10);
    }

    /** libGDX draws the top tile of three by three with its image's bottom left at (32, 16). */
    @Test
    void anIsometricMapFollowsTheRenderer() {
        game.write(
                "scenes/hill.tmx",
                "<map orientation='isometric' width='3' height='3' tilewidth='32' tileheight='16'>"
                        + layer("<object id='1' name='top' x='8' y='8'/>", "<object id='2' name='left' x='0' y='48'/>")
                        + "</map>");
        scenes = game.load("hill");

        assertThat(positionOf("top")).containsExactly(48f, 24f).inOrder();
        assertThat(positionOf("left")).containsExactly(0f, 8f).inOrder();
    }

    @Test
    void classesGiveTraitsWithReferencesAndAssets() {
        game.write("art/door.png", "");
        game.write("art/door.png.meta.json", "{'id':'oak'}");
        game.map("cellar");
        game.map(
                "hall",
                layer(
                        object(
                                1,
                                "door",
                                "Door",
                                property("level", "file", "cellar.tmx"),
                                property("keyId", "object", "2"),
                                property("metal", "string", "GOLD"),
                                property("tint", "color", "#ff102030"),
                                property("picture", "file", "../art/door.png"),
                                property("note", "string", "creaks &amp; &quot;sticks&quot;"),
                                property("lever", "object", "2"),
                                trait("Health", property("points", "int", "3")),
                                trait("Solid")),
                        object(
                                2,
                                "key",
                                "Route",
                                "<property name='stops' type='list'><item type='class'>"
                                        + properties(property("placeId", "object", "1")) + "</item></property>",
                                property("loot", "string", "{&quot;gold&quot;: 4}"),
                                property("leaderId", "object", "0"))));
        scenes = game.load("hall");

        Keep.Door door = get("door", Keep.Door.class);
        assertThat(door).isEqualTo(new Keep.Door(door.level(), named("key"), Keep.Metal.GOLD, 0x102030, "oak"));
        assertThat(get("door", Keep.Health.class)).isEqualTo(new Keep.Health(3, 10));
        assertThat(scenes.world().has(named("door"), Keep.Solid.class)).isTrue();
        assertThat(get("door", TiledProperties.class))
                .isEqualTo(new TiledProperties(
                        Map.of("note", "creaks & \"sticks\"", "lever", "2"), Map.of("lever", named("key"))));
        assertThat(get("key", Keep.Route.class))
                .isEqualTo(
                        new Keep.Route(List.of(new Keep.Stop(named("door"), 2)), Map.of("gold", 4), Optional.empty()));
        assertThat(scenes.loadNow(door.level()).scene().name()).isEqualTo("cellar");
    }

    @Test
    void anObjectWinsOverItsTemplateAndThatOverItsTileAndPrefab() {
        game.write(
                "prefabs/orc.prefab.json",
                "{'id':'orc','version':2,'entities':[{'localId':1,'traits':{'Transform':{'sx':2},'Health':{'points':5,'most':5}}},"
                        + "{'localId':2,'traits':{'EntityAttributes':{'name':'axe','parentId':1}}}]}");
        game.write(
                "art/set.tsx",
                "<tileset tilewidth='16' tileheight='24'><tile id='3' type='orc'>"
                        + properties(property("a", "int", "1"), property("b", "int", "1"), property("c", "int", "1"))
                        + "</tile></tileset>");
        game.write(
                "templates/chief.tx",
                "<template><tileset firstgid='1' source='../art/set.tsx'/><object name='chief' gid='2147483652'>"
                        + properties(property("b", "int", "2"), property("c", "int", "2"))
                        + "</object></template>");
        game.map(
                "hall",
                "<tileset firstgid='101' source='../art/set.tsx'/>",
                layer("<object id='7' template='../templates/chief.tx' x='8' y='80'>"
                        + properties(property("c", "int", "3"), trait("Health", property("points", "int", "1")))
                        + "</object>"));
        scenes = game.load("hall");

        assertThat(get("chief", TiledObject.class))
                .isEqualTo(new TiledObject(
                        7, "orc", TiledObject.Shape.TILE, 16, 24, List.of(), "", 104, true, false, true));
        assertThat(get("chief", TiledProperties.class).values()).containsExactly("a", "1", "b", "2", "c", "3");
        assertThat(get("chief", Keep.Health.class)).isEqualTo(new Keep.Health(1, 5));
        assertThat(get("chief", Transform.class).sx()).isEqualTo(2);
        assertThat(scenes.graph().parent(named("axe"))).isEqualTo(named("chief"));
        assertThat(scenes.graph().parent(named("chief"))).isEqualTo(named("Things"));
    }

    @Test
    void aMapIsABaseAnAdditiveSceneAndACell() {
        for (String name : List.of("base", "menu", "cell")) {
            game.map(name, layer(object(1, "in " + name, "")));
        }
        game.map("hall", properties(property("baseScene", "file", "base.tmx")));
        scenes = game.load("hall");
        scenes.await(scenes.loadAdditive("menu"));
        scenes.streaming().configure(new StreamingRules(10, 20));
        scenes.streaming().register(new Cell("cell", 0, 0, 1));
        scenes.streaming().setFocusEntity(named("hall"));
        while (!scenes.isLoaded("cell")) {
            scenes.update(0);
        }

        assertThat(scenes.world().query(TiledObject.class).count()).isEqualTo(3);
    }

    @Test
    void aSaveTakesUpAnEditInTiled() {
        game.map("hall", layer(object(1, "rat", "Health"), object(2, "coin", "")));
        scenes = game.load("hall");
        scenes.world().set(named("rat"), new Keep.Health(1, 10));
        scenes.world().destroy(named("coin"));
        scenes.await(scenes.saveGames(game.root.resolve("saves")).save("one"));
        game.map(
                "hall",
                layer(
                        object(3, "key", ""),
                        object(2, "coin", ""),
                        object(1, "rat", "Health", property("most", "int", "20"))));

        scenes = game.manager();
        scenes.await(scenes.saveGames(game.root.resolve("saves")).load("one"));

        assertThat(get("rat", Keep.Health.class)).isEqualTo(new Keep.Health(1, 20));
        assertThat(named("coin")).isEqualTo(World.NONE);
        assertThat(positionOf("key")).containsExactly(16f, 48f).inOrder();
    }

    @Test
    void aFindingNamesTheMapTheLineAndTheObject() {
        game.map(
                "hall",
                layer(
                        object(1, "rat", "Health", property("points", "string", "many")),
                        object(
                                2,
                                "door",
                                "Door",
                                property("keyId", "object", "9"),
                                property("picture", "file", "../../x.png")),
                        object(2, "twin", "")));
        scenes = game.load("hall");

        assertThat(game.problems.stream().map(problem -> problem.substring(0, problem.indexOf("\": ") + 1)))
                .containsExactly(
                        "scenes/hall.tmx:3:1: wrong-type: object 1 \"rat\"",
                        "scenes/hall.tmx:4:1: dangling-reference: object 2 \"door\"",
                        "scenes/hall.tmx:4:1: outside-project: object 2 \"door\"",
                        "scenes/hall.tmx:5:1: duplicate-id: object 2 \"twin\"");
        game.problems.clear();
    }

    @Test
    void aBrokenMapIsRefusedAtItsLineAndNoEntityOrOutsideFileIsRead() {
        game.write("secret.txt", "secret");
        Map<String, String> refusals = Map.of(
                "<!DOCTYPE map [<!ENTITY e SYSTEM '"
                        + game.root.resolve("secret.txt").toUri() + "'>]><map>&e;</map>",
                "DOCTYPE",
                "<map>\n<<<<<<< HEAD",
                "scenes/hall.tmx:2:",
                "<tileset/>",
                "no Tiled map",
                "<map width='wide'/>",
                "must be a number",
                "<map>\n<tileset source='../../set.tsx'/></map>",
                "scenes/hall.tmx:2:1: outside-project",
                "<map>\n<tileset source='set.tsx'/></map>",
                "scenes/hall.tmx:2:1: missing-file");
        refusals.forEach((text, cause) -> {
            game.write("scenes/hall.tmx", text);
            assertThat(assertThrows(ProblemException.class, () -> game.load("hall")))
                    .hasMessageThat()
                    .contains(cause);
        });
    }

    @Test
    void anIdWithAPointGivesTheSameGuid() {
        Set<String> guids = new HashSet<>();
        for (String id : List.of("7", "7.0")) {
            game.map("hall", layer("<object id='" + id + "' name='rat'/>"));
            scenes = game.load("hall");
            guids.add(scenes.world().guid(named("rat")));
        }
        assertThat(guids).hasSize(1);
    }

    @Test
    void aMapIsNeverWrittenAndASceneOfItsNameWins() {
        game.map("hall", layer(object(1, "rat", "")));
        scenes = game.load("hall");
        assertThat(assertThrows(ProblemException.class, scenes::save))
                .hasMessageThat()
                .startsWith("scenes/hall.tmx: unwritable-file");

        game.write("scenes/hall.scene.json", "{'version':12,'entities':[]}");
        scenes.loadNow("hall");
        assertThat(named("rat")).isEqualTo(World.NONE);
    }
}
