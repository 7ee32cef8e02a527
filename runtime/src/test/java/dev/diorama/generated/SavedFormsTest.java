package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.diorama.generated.FieldsTest.Order;
import dev.diorama.generated.FieldsTest.Pace;
import dev.diorama.generated.FieldsTest.Patrol;
import dev.diorama.generated.FieldsTest.Point;
import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated readers and writers, on scenes as people write them. */
class SavedFormsTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String SCENE = "level.scene.json";

    @TempDir
    Path folder;

    private final List<Problem> problems = new ArrayList<>();
    private SceneManager scenes;

    @BeforeEach
    void open() {
        scenes = SceneManager.builder(folder)
                .traits(FixturesTraits.ALL)
                .problems(problems::add)
                .build();
    }

    @AfterEach
    void close() {
        scenes.close();
    }

    @Test
    void formerNamesAreReadAndCurrentOnesWritten() throws IOException {
        long guard = load("""
                "Guard": {"velocity": 9, "pace": "RUN", "tint": "#0000ff", "home": {"x": 1}, "route": [{"y": 5}]}""");

        assertThat(scenes.world().get(guard, Patrol.class))
                .isEqualTo(
                        new Patrol(9, Pace.FLAT_OUT, new Point(1, 2), List.of(new Point(0, 5)), 0, 0, 255, "", null));
        PatrolRef.of(scenes.world(), guard).body("not saved");
        JsonNode traits = saved();
        assertThat(traits.has("Guard")).isFalse();
        assertThat(traits.get("Patrol").toString()).isEqualTo(compact("""
                {"speed": 9, "pace": "flat-out", "home": {"x": 1, "y": 2}, "route": [{"x": 0, "y": 5}],
                 "leaderId": "", "lootId": 0, "tint": 255, "icon": ""}"""));
        assertThat(problems).isEmpty();
    }

    @Test
    void wrongAndUnknownValuesAtAnyDepthAreReportedAndWrittenBack() throws IOException {
        String patrol = """
                {"speed": "fast", "pace": "crawl", "home": {"x": true, "y": 2, "z": 3},
                 "route": [{"x": 1, "y": "up", "z": 4}, 7], "leaderId": "", "lootId": 1.5, "tint": 0, "icon": ""}""";

        long guard = load("\"Patrol\": " + patrol);

        assertThat(PatrolView.of(scenes.world(), guard).speed()).isEqualTo(4f);
        assertThat(problems).isNotEmpty();
        assertThat(saved().get("Patrol")).isEqualTo(JSON.readTree(patrol));
    }

    @Test
    void referencesInListsBindWaitAndSurviveAnEdit() throws IOException {
        long squad = load("""
                "Squad": {"memberIds": ["away", "self"], "orders": [{"verb": "find", "targetId": "lost"}]}""");
        SquadRef ref = SquadRef.of(scenes.world(), squad);
        assertThat(ref.memberIds().stream().map(scenes.world()::isWaiting).toList())
                .containsExactly(true, false)
                .inOrder();
        assertThat(scenes.world().isWaiting(ref.orders().get(0).targetId())).isTrue();

        ref.orders(List.of(new Order("wait", 0), ref.orders().get(0)));
        long arrival = scenes.world().spawn();
        scenes.world().setGuid(arrival, "away");

        assertThat(ref.memberIds()).containsExactly(arrival, squad).inOrder();
        assertThat(saved().at("/Squad/orders").toString()).isEqualTo(compact("""
                [{"verb": "wait", "targetId": ""}, {"verb": "find", "targetId": "lost"}]"""));
    }

    private long load(String traits) throws IOException {
        Files.writeString(folder.resolve(SCENE), """
                {"version": 12, "entities": [{"traits": {"EntityAttributes": {"guid": "self"}, "Transform": {}, %s}}]}
                """.formatted(traits));
        scenes.loadNow(SCENE);
        return scenes.world().findByGuid("self");
    }

    private JsonNode saved() throws IOException {
        scenes.save();
        return JSON.readTree(folder.resolve(SCENE).toFile()).at("/entities/0/traits");
    }

    private static String compact(String json) throws IOException {
        return JSON.readTree(json).toString();
    }
}
