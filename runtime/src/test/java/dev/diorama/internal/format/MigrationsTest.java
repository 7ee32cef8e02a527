package dev.diorama.internal.format;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.Trees.json;
import static dev.diorama.testgame.Trees.object;
import static dev.diorama.testgame.Trees.refusal;
import static dev.diorama.testgame.Trees.sample;
import static dev.diorama.testgame.Trees.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.problem.Problem;
import dev.diorama.trait.SavedFields;
import dev.diorama.trait.TraitStep;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MigrationsTest {
    private static final Migrations FORMAT = new Migrations(List.of());

    private static List<TraitStep> healthSteps() {
        TraitStep rename = new TraitStep("Health", 1, fields -> fields.rename("hp", "current"));
        TraitStep toTenths = new TraitStep("Health", 2, fields -> {
            if (fields.has("current")) {
                fields.setLong("current", fields.getLong("current", 0) * 10);
            }
        });
        return List.of(toTenths, rename);
    }

    private static String migrated(int version, String traits) {
        ObjectNode scene = object("{'version':" + version + ",'entities':[{'traits':" + traits + "}]}");
        return text(FORMAT.scene("a.json", scene, Inheritance.NONE).tree().at("/entities/0/traits"));
    }

    @Test
    void everyVersionHasAStepAndTheNextHasNone() {
        for (int version = SceneFormat.OLDEST; version <= SceneFormat.VERSION; version++) {
            Migrations.Migrated result =
                    FORMAT.scene("a.json", object("{'version':" + version + ",'entities':[]}"), Inheritance.NONE);
            assertThat(result.fromVersion()).isEqualTo(version);
            assertThat(result.tree().get("version").intValue()).isEqualTo(SceneFormat.VERSION);
        }
        assertThrows(IllegalStateException.class, () -> FormatSteps.stepTo(SceneFormat.VERSION + 1));
    }

    @Test
    void textFieldsMoveWithoutLossAndUiTraitsMerge() {
        assertThat(migrated(
                        3,
                        "{'UIStyle':{'fontSize':9,'pad':1},'UIText':{'text':'a'},'RenderableUI':true,'Transform':{}}"))
                .isEqualTo("{'UIStyle':{'pad':1},'UIText':{'text':'a','fontSize':9},'RenderableUI':true}");
        assertThat(migrated(3, "{'UIStyle':{'textAlign':'left'}}"))
                .isEqualTo("{'UIStyle':{},'UIText':{'textAlign':'left'}}");
        assertThat(migrated(4, "{'UIElement':{'elementType':'x','a':0},'UIContent':{'a':2},'UIStyle':{'a':1,'b':1.0}}"))
                .isEqualTo("{'UIElement':{'a':2,'b':1.0}}");
        assertThat(migrated(5, "{'UIElement':{'elementType':'x'}}")).contains("elementType");
    }

    @Test
    void sizesPersistentGuidsAndVisibilityMove() {
        assertThat(migrated(6, "{'Renderable2D':{'size':3,'width':1,'isActive':false}}"))
                .isEqualTo("{'Renderable2D':{'width':3,'height':3,'isVisible':false}}");
        assertThat(migrated(7, "{'Persistent':{'guid':'p'},'EntityAttributes':{'isActive':false}}"))
                .isEqualTo("{'Persistent':true,'EntityAttributes':{'isActive':false,'guid':'p'}}");
        ObjectNode scene = object(
                "{'version':8,'entities':[{'nestedOverrides':{'4':{'1':{'SkinnedModel':{'isActive':false,'isVisible':true}}}}}]}");
        assertThat(text(FORMAT.scene("a.json", scene, Inheritance.NONE).tree()))
                .contains("{'SkinnedModel':{'isVisible':true}}");
    }

    @Test
    void resourcesAreComputedOnlyBelowVersionSix() {
        String entities = ",'entities':[{'prefab':'p','added':[{'traits':{'ModelSource':{'glbPath':'m'}}}]}]}";
        assertThat(text(FORMAT.scene("a.json", object("{'version':5" + entities), Inheritance.NONE)
                        .tree()
                        .get("resources")))
                .isEqualTo("[{'type':'model','path':'m','postprocessor':'none'},{'type':'prefab','path':'p'}]");
        assertThat(text(FORMAT.scene("a.json", object("{'version':6" + entities), Inheritance.NONE)
                        .tree()
                        .get("resources")))
                .isEqualTo("[]");
    }

    @Test
    void versionsOutsideTheRangeAreRefusedNamingBoth() {
        assertThat(refusal(() -> FORMAT.scene("a.json", object("{'version':2}"), Inheritance.NONE))
                        .message())
                .containsMatch("version 2.* 3 to 12");
        assertThat(refusal(() -> FORMAT.scene("a.json", object("{'version':'12'}"), Inheritance.NONE))
                        .message())
                .contains("without quotes");
        ObjectNode newer = sample("modoki-v13/scenes/main.scene.json");
        assertThat(refusal(() -> FORMAT.scene("a.json", newer, Inheritance.NONE))
                        .message())
                .containsMatch("version 13.*version 12");
    }

    @Test
    void theOldRealSceneAgreesWithItsNewerCopy() {
        JsonNode old = FORMAT.scene("a.json", sample("modoki-v9/scenes/ccd-tunneling.scene.json"), Inheritance.NONE)
                .tree();
        JsonNode current = sample("modoki/scenes/ccd-tunneling.scene.json");
        int compared = 0;
        for (JsonNode entry : current.get("entities")) {
            for (JsonNode twin : old.get("entities")) {
                if (twin.get("name").equals(entry.get("name"))) {
                    for (var trait : entry.get("traits").properties()) {
                        for (var field : trait.getValue().properties()) {
                            assertThat(text(twin.path("traits")
                                            .path(trait.getKey())
                                            .path(field.getKey())))
                                    .isEqualTo(text(field.getValue()));
                            compared++;
                        }
                    }
                }
            }
        }
        assertThat(compared).isGreaterThan(50);
    }

    @Test
    void aGamesStepsReachEveryPlaceThatHoldsTheTraitPurelyAndOnce() {
        String entry = """
                {'traits':H,'overrides':{'1':H},'nestedOverrides':{'4':{'1':H}},
                 'added':[{'traits':H,'children':[{'traits':H,'overrides':{'2':H}}]}],
                 'nestedStructure':{'4':{'added':[{'traits':H}]}}}""";
        String before = "{'version':12,'traitVersions':{'Mod':7},'entities':["
                + entry.replace("H", "{'Health':{'hp':3}}") + "]}";
        ObjectNode file = object(before);
        Migrations migrations = new Migrations(healthSteps());
        ObjectNode after = migrations.scene("a.json", file, Inheritance.NONE).tree();

        assertThat(text(after.at("/entities/0")))
                .isEqualTo(text(json(entry.replace("H", "{'Health':{'current':30}}"))));
        assertThat(text(after.get("traitVersions"))).isEqualTo("{'Health':2,'Mod':7}");
        assertThat(text(file)).isEqualTo(text(json(before)));
        assertThat(text(migrations.scene("a.json", after, Inheritance.NONE).tree()))
                .isEqualTo(text(after));
        assertThat(migrations
                        .prefab("a.json", file.deepCopy().put("version", 2), Inheritance.NONE)
                        .tree()
                        .get("entities"))
                .isEqualTo(after.get("entities"));
        assertThat(migrations.isCurrent(12, after.get("traitVersions"))).isTrue();
        assertThat(migrations.isCurrent(12, null)).isFalse();
    }

    @Test
    void laterVersionsOfScenesAndPrefabsAreRefusedAsAnotherEngines() {
        Migrations none = new Migrations(List.of());
        for (Problem refused : List.of(
                refusal(() -> none.prefab("a.json", object("{'version':3,'entities':[]}"), Inheritance.NONE)),
                refusal(() -> none.scene("a.json", object("{'version':20,'entities':[]}"), Inheritance.NONE)))) {
            assertThat(refused.code()).isEqualTo("unsupported-version");
            assertThat(refused.message()).contains("Modoki");
        }
    }

    @Test
    void onlyLaterStepsRunAndNewerOrUnfitFilesAreRefused() {
        Migrations migrations = new Migrations(healthSteps());
        String file =
                "{'version':12,'traitVersions':{'Health':%d},'entities':[\n{'traits':{'Health':{'hp':1,'current':%s}}}]}";
        assertThat(text(migrations
                        .scene("a.json", object(file.formatted(1, "2")), Inheritance.NONE)
                        .tree()))
                .contains("{'hp':1,'current':20}");
        assertThat(refusal(() -> migrations.scene("a.json", object(file.formatted(3, "2")), Inheritance.NONE))
                        .message())
                .containsMatch("Health at version 3.*version 2");
        Problem unfit =
                refusal(() -> migrations.scene("a.json", object(file.formatted(1, "'full'")), Inheritance.NONE));
        assertThat(unfit.toString()).matches("a.json:2:\\d+: migration-failed: .*\"current\" must be a whole number.*");
    }

    @Test
    void aStepCanReshapeRecordsAndListsAndTellsOverridesApart() {
        List<Boolean> overrides = new ArrayList<>();
        Migrations migrations = new Migrations(List.of(new TraitStep("Route", 1, fields -> {
            overrides.add(fields.isOverride());
            SavedFields old = fields.getList("xs");
            if (old != null) {
                SavedFields stops = fields.setList("stops");
                old.names().forEach(at -> stops.setRecord(at).setDouble("x", old.getDouble(at, 0)));
                fields.remove("xs");
            }
        })));
        ObjectNode file = object("{'entities':[{'traits':{'Route':{'xs':[1,2.5]}},'overrides':{'1':{'Route':true}}}]}");
        assertThat(text(migrations
                        .scene("a.json", file, Inheritance.NONE)
                        .tree()
                        .at("/entities/0")))
                .isEqualTo("{'traits':{'Route':{'stops':[{'x':1},{'x':2.5}]}},'overrides':{'1':{'Route':true}}}");
        assertThat(overrides).containsExactly(false, true);
    }

    @Test
    void resourcesAreSortedUniqueAndKeepWhatStays() {
        List<Resources.Resource> found = new ArrayList<>();
        ObjectNode entry = object(
                "{'traits':{'Renderable2D':{'sprite':'collider'},'UIElement':{'fontFamily':'Zed'},"
                        + "'Text2D':{'font':'arial'},'Text3D':{'font':'arial'},'ModelSource':{'glbPath':'m'},'AudioSource':{}}}");
        entry.withObject("/traits/AudioSource").put("clips", "[{\"ref\":\"hit\"}]");
        Resources.visitEntry(entry, (kind, reference) -> found.add(new Resources.Resource(kind, reference)));
        JsonNode old = json(
                "[{'type':'model','path':'m','postprocessor':'tree'},{'type':'x','path':'kept'},{'type':'x','path':'gone'}]");
        assertThat(text(Resources.build(found, old, "kept"::equals)))
                .isEqualTo("[{'type':'audio','path':'hit'},{'type':'font','path':'arial'},{'type':'font','path':'Zed'},"
                        + "{'type':'model','path':'m','postprocessor':'tree'},{'type':'x','path':'kept'}]");
    }
}
