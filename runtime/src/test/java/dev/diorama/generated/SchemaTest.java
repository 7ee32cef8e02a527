package dev.diorama.generated;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final SchemaRegistry VALIDATORS =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    @Test
    void theExportDescribesEveryFieldInOrder() throws IOException {
        JsonNode traits = exported("Fixtures.schema.json").get("traits");

        String expected = """
                {"category": "component", "doc": "Walks a route.", "formerNames": ["Guard"], "requires": ["Transform"],
                 "fields": {
                  "speed": {"type": "number", "kind": "float", "default": 4, "formerNames": ["velocity"],
                            "min": 0, "max": 20, "doc": "metres per second"},
                  "pace": {"type": "enum", "kind": "enum", "options": ["WALK", "flat-out"],
                           "formerOptions": {"RUN": "flat-out"}, "default": "flat-out"},
                  "home": {"kind": "record", "fields": {
                            "x": {"type": "number", "kind": "float", "default": 0},
                            "y": {"type": "number", "kind": "float", "default": 2}}, "default": {"x": 0, "y": 2}},
                  "route": {"kind": "list", "items": {"kind": "record", "fields": {
                            "x": {"type": "number", "kind": "float", "default": 0},
                            "y": {"type": "number", "kind": "float", "default": 0}}}, "default": []},
                  "leaderId": {"type": "entityRef", "kind": "entity", "onMissing": "stripTrait", "default": ""},
                  "lootId": {"type": "number", "kind": "int", "default": 0},
                  "tint": {"type": "color", "kind": "color", "default": 16746496},
                  "icon": {"type": "string", "kind": "asset", "asset": "texture", "default": ""},
                  "body": {"kind": "object", "runtimeOnly": true}}}
                """;
        assertThat(traits.get("Patrol").toString())
                .isEqualTo(JSON.readTree(expected).toString());
        assertThat(PatrolTrait.TYPE.schemaJson()).isEqualTo(traits.get("Patrol").toString());
        assertThat(traits.at("/Score/category").asText()).isEqualTo("resource");
        assertThat(traits.at("/Anchored/category").asText()).isEqualTo("tag");
        assertThat(traits.propertyStream().map(entry -> entry.getKey()).toList())
                .isInStrictOrder();
    }

    @Test
    void theSceneSchemaIsItselfValid() throws IOException {
        // The validator carries the meta-schema in its jar.
        Schema meta = VALIDATORS.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_2020_12.getDialectId()));

        assertThat(meta.validate(exported("Fixtures.scene.schema.json"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | {"traits": {"Patrol": {"speed": "NaN", "pace": "flat-out", "tint": "#00ff00", "route": [{"x": 1}]}}}
            true  | {"traits": {"Guard": {"velocity": 99, "pace": "RUN", "leaderId": 3}, "Anchored": true, "Heat": true}}
            true  | {"traits": {"FromAnotherModule": {"anything": []}, "Fog": {"explored": "AQ=="}}}
            false | {"traits": {"Patrol": {"sped": 1}}}
            false | {"traits": {"Patrol": {"speed": "fast"}}}
            false | {"traits": {"Patrol": {"pace": "FLAT_OUT"}}}
            false | {"traits": {"Patrol": {"tint": "orange"}}}
            false | {"traits": {"Patrol": {"lootId": 2147483648}}}
            false | {"traits": {"Patrol": {"route": [{"x": true}]}}}
            false | {"traits": {"Anchored": false}}
            false | {"traits": {"Transform": {"x": "left"}}}
            false | {"prefab": "p", "overrides": {"1": {"Heat": {"degrees": 0.5}}}}
            false | {"prefab": "p", "added": [{"children": [{"traits": {"Heat": {"degrees": 0.5}}}]}]}
            """)
    void theSceneSchemaChecksAnEntryAsItIsTyped(boolean valid, String entry) throws IOException {
        JsonNode scene = JSON.readTree("{\"$schema\": \"x\", \"version\": 12, \"entities\": [" + entry + "]}");

        var errors =
                VALIDATORS.getSchema(exported("Fixtures.scene.schema.json")).validate(scene);

        assertWithMessage("%s", errors).that(errors.isEmpty()).isEqualTo(valid);
    }

    @Test
    void theSceneSchemaAcceptsRealScenes() throws IOException {
        Path samples = Path.of("../../shared/samples/modoki");
        assumeTrue(Files.isDirectory(samples), "The samples are not beside the checkout.");
        Schema schema = VALIDATORS.getSchema(exported("Core.scene.schema.json"));
        List<Path> scenes;
        try (Stream<Path> files = Files.walk(samples.toRealPath())) {
            scenes = files.filter(file -> file.toString().endsWith(".scene.json"))
                    .toList();
        }

        assertThat(scenes).isNotEmpty();
        for (Path scene : scenes) {
            assertWithMessage("%s", scene)
                    .that(schema.validate(JSON.readTree(scene.toFile())))
                    .isEmpty();
        }
    }

    private static JsonNode exported(String name) throws IOException {
        try (InputStream in = SchemaTest.class.getResourceAsStream("/META-INF/diorama/" + name)) {
            return JSON.readTree(in);
        }
    }
}
