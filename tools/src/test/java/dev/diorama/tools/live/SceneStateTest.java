package dev.diorama.tools.live;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.cave.CaveFolder.entity;
import static dev.diorama.tools.cave.CaveFolder.json;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.Lantern;
import dev.diorama.tools.cave.RunningGame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneStateTest {
    private RunningGame game;

    @BeforeEach
    void start(@TempDir Path root) {
        CaveFolder folder = new CaveFolder(root);
        folder.scene(
                "level",
                entity("Wick", "Big Lamp", "'Transform':{'x':0.1,'rx':0.25,'ry':0.5,'rz':-1},'Lantern':{'fuel':3}"),
                entity(
                        "Big Lamp",
                        "",
                        "'Transform':{'y':2,'sx':2,'sy':2,'sz':2},'Lantern':{'fuel':12345,'reach':1.23456789012}"),
                entity("Rock", "", "'Moss':{'shades':['Dark green']}"));
        game = new RunningGame(folder);
    }

    @AfterEach
    void stop() {
        game.close();
    }

    private JsonNode state(String... pairs) {
        Map<String, String> parameters = new HashMap<>();
        for (int at = 0; at < pairs.length; at += 2) {
            parameters.put(pairs[at], pairs[at + 1]);
        }
        return CaveFolder.parse(JsonTrees.text(
                game.await(CompletableFuture.supplyAsync(() -> new LiveApi(game.live).state(parameters)))));
    }

    private List<String> names(String... pairs) {
        List<String> names = new ArrayList<>();
        state(pairs)
                .path("entities")
                .forEach(item -> names.add(item.path("name").asText()));
        return names;
    }

    private long handle(String guid) {
        return game.scenes.world().findByGuid(guid);
    }

    @Test
    void withNoFilterItIsAnIndexOfAtMost200WithoutResourceEntities() {
        JsonNode index = state();
        assertThat(index.path("scenePath").asText()).isEqualTo(CaveFolder.LEVEL);
        assertThat(index.path("entityCount").asInt()).isEqualTo(3);
        assertThat(index.has("truncated")).isFalse();
        assertThat(index.at("/entities/1"))
                .isEqualTo(json(
                        "{'id':%d,'guid':'Wick','name':'Wick','parentId':%d,'layer':'','traits':['EntityAttributes','Lantern','Transform']}"
                                .formatted(handle("Wick"), handle("Big Lamp"))));
        assertThat(state("resources", "1").at("/entities/3/traits").toString()).contains("Time");

        for (int more = 0; more < 300; more++) {
            game.scenes.world().spawn();
        }
        assertThat(state().path("entities").size()).isEqualTo(200);
        assertThat(state().path("totalCount").asInt()).isEqualTo(303);
        assertThat(state("limit", "250").path("entityCount").asInt()).isEqualTo(250);
        assertThat(state("full", "true").path("entityCount").asInt()).isEqualTo(303);
    }

    @Test
    void filtersCombine() {
        assertThat(names("name", "lAmP")).containsExactly("Big Lamp");
        assertThat(names("guid", "Wick")).containsExactly("Wick");
        assertThat(names("id", "" + handle("Rock"))).containsExactly("Rock");
        assertThat(names("id", "" + handle("Rock"), "guid", "Wick")).isEmpty();
        assertThat(names("id", "999999999999")).isEmpty();
        assertThat(names("id", "-1")).isEmpty();
        assertThat(names("guid", "nobody")).isEmpty();
        assertThat(names("name", "i", "where", "Lantern.fuel<5")).containsExactly("Wick");
    }

    @Test
    void whereComparesWithEveryOperator() {
        assertThat(names("where", "Lantern.fuel = 3.0")).containsExactly("Wick");
        assertThat(names("where", "Transform.x==0.1")).containsExactly("Wick");
        assertThat(names("where", "Lantern.fuel != 3")).containsExactly("Big Lamp");
        assertThat(names("where", "Lantern.fuel > 3")).containsExactly("Big Lamp");
        assertThat(names("where", "Lantern.fuel >= 3")).containsExactly("Big Lamp", "Wick");
        assertThat(names("where", "Lantern.fuel < 3")).isEmpty();
        assertThat(names("where", "Lantern.fuel <= 3")).containsExactly("Wick");
        assertThat(names("where", "EntityAttributes.name = 'Big Lamp'")).containsExactly("Big Lamp");
        assertThat(names("where", "Moss.shades.0 ~ dark")).containsExactly("Rock");
        assertThat(names("where", "Time.frame > 0")).hasSize(1);
    }

    @Test
    void mistakesWarnAndBadNumbersAreRefused() {
        assertThat(state("where", "fuel is low").at("/warnings/0").asText()).contains("Trait.field OP value");
        assertThat(state("where", "Lantern.fule > 1").at("/warnings/0").asText())
                .contains("fuel");
        assertThat(state("trait", "Lantren").at("/warnings/0").asText()).contains("Lantern");
        assertThat(state("limt", "1").at("/warnings/0").asText()).contains("limit");
        assertThat(state("bounds", "1", "contacts", "1").path("warnings").size())
                .isEqualTo(2);
        for (String number : List.of("id", "limit", "precision")) {
            Refusal refusal = assertThrows(Refusal.class, () -> new LiveApi(game.live).state(Map.of(number, "1x")));
            assertThat(refusal.status()).isEqualTo(400);
        }
    }

    @Test
    void traitTrimsFullAddsRuntimeFieldsAndPrecisionRoundsOnlyFractions() {
        game.scenes.world().set(handle("Wick"), new Lantern(3, 0, "", 0.5f));
        JsonNode trimmed = state("trait", "Lantern").path("entities");
        assertThat(trimmed.at("/0/traits")).isEqualTo(json("{'Lantern':{'fuel':12345,'reach':1.23456789,'glow':''}}"));
        assertThat(trimmed.at("/2/traits")).isEqualTo(json("{}"));
        assertThat(state("trait", "Lantern", "precision", "2").at("/entities/0/traits/Lantern"))
                .isEqualTo(json("{'fuel':12345,'reach':1.2,'glow':''}"));
        assertThat(state("full", "1", "precision", "0")
                        .at("/entities/0/traits/Lantern/reach")
                        .asDouble())
                .isEqualTo(1.23456789012);
        assertThat(state("guid", "Wick", "full", "1")
                        .at("/entities/0/traits/Lantern/flicker")
                        .asDouble())
                .isEqualTo(0.5);
    }

    @Test
    void worldAddsThePoseAndTheInheritedActivity() {
        game.scenes.world().setActive(handle("Big Lamp"), false);
        JsonNode wick = state("guid", "Wick", "world", "1", "precision", "4").at("/entities/0");
        assertThat(wick.path("activeInHierarchy").asBoolean(true)).isFalse();
        assertThat(wick.path("world"))
                .isEqualTo(json("{'position':[0.2,2,0],'rotation':[0.25,0.5,-1],'scale':[2,2,2]}"));
    }

    @Test
    void aLargeAnswerIsPrintedAwayFromTheWorldAndShowsTheFrameThatItWasAskedIn() {
        var world = game.scenes.world();
        long last = 0;
        for (int more = 0; more < 300; more++) {
            last = world.spawn(new Lantern(more, 0, "", more));
        }
        Supplier<ObjectNode> later = new SceneState(
                        game.scenes,
                        game.live.files().schema().traitsJson(),
                        StateQuery.parse(Map.of("where", "Lantern.flicker > 298", "full", "1", "world", "1")))
                .capture();
        JsonNode alone = state("id", "" + last, "full", "1", "world", "1").path("entities");
        world.set(last, new Lantern(0, 0, "", 0));

        assertThat(alone.at("/0/traits/Lantern/fuel").asInt()).isEqualTo(299);
        assertThat(CaveFolder.parse(JsonTrees.text(later.get())).path("entities"))
                .isEqualTo(alone);
        assertThat(state("where", "Lantern.fuel >= 290", "limit", "2")
                        .path("totalCount")
                        .asInt())
                .isEqualTo(10);
        assertThat(names("where", "Moss.shades.0 ~ dark")).containsExactly("Rock");
    }
}
