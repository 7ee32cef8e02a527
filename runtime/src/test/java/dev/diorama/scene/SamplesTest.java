package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.PrefabInstance;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.GameFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real files from other engines. */
class SamplesTest {
    private static SceneManager open(Path project) {
        return SceneManager.builder(project).problems(problem -> {}).build();
    }

    private static JsonNode resave(String project, String scene) {
        SceneManager scenes = open(GameFolder.samples().resolve(project));
        scenes.loadNow(scene);
        return GameFolder.saved(scenes);
    }

    private static void assertHolds(String path, JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            assertWithMessage(path).that(actual.isObject()).isTrue();
            expected.properties().stream()
                    .filter(field -> !(path + "." + field.getKey()).matches("\\.entities\\[\\d+]\\.id"))
                    .forEach(field ->
                            assertHolds(path + "." + field.getKey(), actual.path(field.getKey()), field.getValue()));
        } else if (expected.isArray()) {
            // The list of resources is rebuilt, and may gain what the file's had missed.
            assertWithMessage(path)
                    .that(actual.size() == expected.size() || path.equals(".resources"))
                    .isTrue();
            for (int at = 0; at < expected.size(); at++) {
                assertHolds(path + "[" + at + "]", actual.get(at), expected.get(at));
            }
        } else if (path.contains(".Transform.")) {
            assertWithMessage(path).that(actual.floatValue()).isEqualTo(expected.floatValue());
        } else {
            assertWithMessage(path).that(actual.asText()).isEqualTo(expected.asText());
            assertWithMessage(path).that(actual.getNodeType()).isEqualTo(expected.getNodeType());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "modoki,ccd-tunneling",
        "modoki,collider-mesh",
        "modoki,testbed",
        "estella,audio-demo",
        "estella,celestial-heights",
        "estella,physics-3d",
        "estella,rich-text"
    })
    void aSceneIsSavedWithEveryValueAndThenWithTheSameBytes(String project, String name, @TempDir Path out)
            throws IOException {
        Path samples = GameFolder.samples().resolve(project);
        SceneManager scenes = open(samples);
        scenes.save(scenes.loadNow(name).scene(), out.resolve("first.json"));
        SceneManager again = open(out);
        again.save(again.loadNow("first.json").scene(), out.resolve("second.json"));

        assertHolds(
                "",
                JsonTrees.parse(AssetSource.folder(out), "first.json"),
                JsonTrees.parse(AssetSource.folder(samples), "scenes/" + name + ".scene.json"));
        assertThat(Files.readString(out.resolve("second.json"))).isEqualTo(Files.readString(out.resolve("first.json")));
    }

    @Test
    void version9AgreesWithVersion12InEveryValueThatTheNewerHolds() {
        assertHolds(
                "",
                resave("modoki-v9", "ccd-tunneling"),
                JsonTrees.parse(AssetSource.folder(GameFolder.samples()), "modoki/scenes/ccd-tunneling.scene.json"));
    }

    @Test
    void aSceneWithoutGuidsGetsTheSameOnesEveryTimeAndReportsItsVersion() {
        assertThat(resave("modoki-v9", "smoke")).isEqualTo(resave("modoki-v9", "smoke"));
        assertThat(open(GameFolder.samples().resolve("modoki-v9"))
                        .loadNow("main")
                        .scene()
                        .fileVersion())
                .isEqualTo(9);
    }

    @Test
    void aNewerSceneIsRefusedNamingBothVersions() {
        SceneManager scenes = open(GameFolder.samples().resolve("modoki-v13"));

        assertThat(assertThrows(ProblemException.class, () -> scenes.loadNow("main")))
                .hasMessageThat()
                .containsMatch("version 13.*version 12");
    }

    @Test
    void anInstanceOfTheTerrainPrefabLoads() {
        SceneManager scenes = open(GameFolder.samples().resolve("modoki"));
        scenes.loadNow("placed", LoadOptions.defaults().preloaded("""
                        {"version": 12, "entities": [{"prefab": "990e7e63-60eb-474d-97fb-86ae6af3f4e4",
                          "guid": "11111111-2222-4333-8444-555555555555",
                          "overrides": {"2": {"Renderable3D": {"isVisible": false}}}}]}"""));
        long mesh = scenes.graph().findByPath("Terrain/terrain");

        assertThat(scenes.world().guid(mesh)).isEqualTo("2baf604a-b189-282b-a25d-48b05b75dde9");
        assertThat(scenes.world().get(mesh, PrefabInstance.class).localId()).isEqualTo(2);
        assertThat(GameFolder.saved(scenes).at("/entities/0/overrides"))
                .isEqualTo(GameFolder.json("{'2':{'Renderable3D':{'isVisible':false}}}"));
    }
}
