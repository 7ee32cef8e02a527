package dev.diorama.tools.schema;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.project.ProjectFolder.entity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.live.LiveApi;
import dev.diorama.tools.live.LiveProject;
import dev.diorama.tools.project.ProjectFolder;
import dev.diorama.trait.TraitSet;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTraitTest {
    @Test
    void aWorldOfTraitsWithNoClassesCanBeQueried(@TempDir Path root) {
        Schema schema = ProjectFolder.schema("""
                {'Rope':{'category':'component','fields':{'length':{'kind':'int','default':3}}},
                 'Wind':{'category':'resource','fields':{'speed':{'kind':'float','default':0}}}}""");
        new ProjectFolder(root, schema)
                .scene(
                        "a",
                        "",
                        entity("long", "", "'Rope':{'length':9}"),
                        entity("short", "", "'Rope':{'length':1},'Wind':{}"));
        try (SceneManager scenes = SceneManager.builder(root)
                        .traits(new TraitSet("Game", schema.registry().types()))
                        .build();
                LiveProject live = LiveProject.ofGame(scenes)) {
            scenes.loadNow("a");
            JsonNode state = scenes.await(
                    CompletableFuture.supplyAsync(() -> new LiveApi(live).state(Map.of("where", "Rope.length=9"))));
            assertThat(state.path("entities").findValuesAsText("length")).containsExactly("9");
        }
    }
}
