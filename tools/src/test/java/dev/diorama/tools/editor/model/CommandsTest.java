package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.MARKET;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;
import static dev.diorama.tools.editor.model.Desk.json;

import dev.diorama.scene.SceneManager;
import dev.diorama.tools.cave.Turns;
import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.history.MoveScan;
import dev.diorama.tools.editor.isle.Escort;
import dev.diorama.tools.project.ProjectFolder;
import dev.diorama.tools.schema.Schema;
import dev.diorama.trait.TraitSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest extends AtTheHarbour {
    @Test
    void aTraitKnownOnlyByItsSchemaHasItsReferencesRemappedAndKeepsWhatItHolds(@TempDir Path root) {
        ProjectFolder project = new ProjectFolder(root, ProjectFolder.schema("""
                {'Rope':{'category':'component','fields':{
                  'endId':{'kind':'entity','default':''},
                  'length':{'kind':'float','default':3},
                  'weave':{'kind':'codec'},
                  'knots':{'kind':'list','items':{'kind':'record','fields':{'atId':{'kind':'entity'}}}}}}}"""));
        project.scene(
                "a",
                "",
                ProjectFolder.entity(
                        "post",
                        "",
                        "'Rope':{'endId':'hook','weave':[1.50,null],'knots':[{'atId':'post'},{'atId':'far'}]}"),
                ProjectFolder.entity("hook", "post", ""),
                ProjectFolder.entity("far", "", ""));
        TraitSet traits =
                new TraitSet("Game", project.project().schema().registry().types());
        try (Desk served =
                new Desk(Desk.loaded(SceneManager.builder(root).traits(traits).build(), "a"), false)) {
            String copy = served.run(Clipboard.duplicate(List.of("post")));
            String hook = served.editor.read(scenes ->
                    scenes.world().guid(scenes.graph().children(scenes.world().findByGuid(copy))[0]));
            assertThat(served.get(copy, "Rope").replace('"', '\''))
                    .isEqualTo("{'endId':'" + hook + "','weave':[1.50,null],'knots':[{'atId':'" + copy
                            + "'},{'atId':'far'}]}");
        }
    }

    @Test
    void settingAFieldChangesOneLineOfOneFile() {
        Map<String, String> before = folder.files();

        desk.set("trader", "Hull.strength", "12.5");

        assertThat(desk.save()).containsExactly("SAVED " + HARBOUR);
        before.compute(HARBOUR, (path, text) -> text.replace("\"strength\": 80", "\"strength\": 12.5"));
        assertThat(folder.files()).isEqualTo(before);
    }

    @Test
    void aValueThatDoesNotFitIsRefusedAndLeavesNoStep() {
        assertThat(desk.refused(TraitCommands.setField("trader", "Hull", "strength", json("'much'"))))
                .isEqualTo("wrong-type");
        assertThat(desk.refused(TraitCommands.setField("trader", "Sail", "rig", json("'KITE'"))))
                .isEqualTo("wrong-type");
        assertThat(desk.refused(TraitCommands.setField("trader", "Hull", "strenght", json("1"))))
                .isEqualTo("unknown-field");
        assertThat(desk.refused(TraitCommands.setField("pier", "EntityAttributes", "guid", json("'x'"))))
                .isEqualTo("edit-refused");
        assertThat(desk.refused(TraitCommands.remove("trader", "Transform"))).isEqualTo("edit-refused");
        assertThat(desk.refused(TraitCommands.add("pier", "Transient"))).isEqualTo("edit-refused");
        assertThat(desk.refused(EntityCommands.delete(List.of("nobody")))).isEqualTo("entity-not-found");
        assertThat(desk.editor.undo()).isFalse();
    }

    @Test
    void aTransformStaysEvenWhereNoTraitRequiresIt() {
        String plain = desk.run(EntityCommands.add("", "", "Plain"));

        assertThat(desk.refused(TraitCommands.remove(plain, "Transform"))).isEqualTo("edit-refused");
    }

    @Test
    void noCommandMakesAChildPersistent() {
        String child = desk.run(EntityCommands.add("", "pier", "Child"));
        String root = desk.run(EntityCommands.add("", "", "Root"));
        desk.run(TraitCommands.add(root, "Persistent"));

        assertThat(desk.refused(TraitCommands.add(child, "Persistent"))).isEqualTo("edit-refused");
        assertThat(desk.refused(HierarchyCommands.reparent(List.of(root), "pier", false)))
                .isEqualTo("edit-refused");
    }

    @Test
    void dataThatNoSchemaKnowsIsEditedToTheDigit() {
        desk.set("trader", "Hull.insured", "{'by':'guild','for':1.50}");
        desk.run(TraitCommands.setJson("lighthouse", "Beam", json("{'range':1e2}")));

        assertThat(desk.get("trader", "Hull.insured.for")).isEqualTo("1.50");
        assertThat(desk.get("trader", "Hull.serial")).isEqualTo("9007199254740993");
        assertThat(Desk.get(desk.settle(), "lighthouse", "Beam")).isEqualTo("{\"range\":1e2}");
    }

    @Test
    void jsonThatDropsAFieldOfThePrefabIsRefusedSinceNoFileCouldSaySo() {
        String rudder = desk.guidAt("Petrel/Rudder");

        assertThat(desk.refused(TraitCommands.setJson(rudder, "Creak", json("{'pitch':2}"))))
                .isEqualTo("edit-refused");
        assertThat(desk.get(rudder, "Creak")).isEqualTo("{\"volume\":0.50}");
    }

    @Test
    void traitsThatOnlyASchemaDescribesAreCheckedAndGetTheirDefaults() {
        SceneManager bare =
                SceneManager.builder(folder.root).problems(problem -> {}).build();
        try (Desk served =
                new Desk(Desk.loaded(bare, REEF), Schema.of(desk.game.world().traits()), false)) {
            served.run(TraitCommands.add("buoy", "Hull"));
            served.set("buoy", "Hull.serial", "7");

            assertThat(served.get("buoy", "Hull")).isEqualTo("{\"strength\":50,\"serial\":7}");
            assertThat(served.get("buoy", "Transform.sx")).isEqualTo("1");
            assertThat(served.refused(TraitCommands.setField("buoy", "Hull", "serial", json("0.5"))))
                    .isEqualTo("wrong-type");
            assertThat(served.refused(TraitCommands.remove("buoy", "Transform")))
                    .isEqualTo("edit-refused");
        }
    }

    @Test
    void undoingADeleteBringsBackTheReferencesToIt() {
        desk.run(EntityCommands.delete(List.of("trader")));
        assertThat(desk.editor.problems().stream()
                        .filter(finding -> finding.problem().code().equals("dangling-reference"))
                        .map(Finding::guid))
                .containsExactly("guard");

        desk.editor.undo();

        SceneManager game = desk.settle();
        assertThat(game.world()
                        .get(game.world().findByGuid("guard"), Escort.class)
                        .wardId())
                .isEqualTo(game.world().findByGuid("trader"));
    }

    @Test
    void aDuplicateHasNewGuidsThatRedoKeeps() {
        String copy = desk.run(Clipboard.duplicate(List.of("pier")));
        desk.editor.undo();
        assertThat(desk.get(copy, "Transform")).isEmpty();
        desk.editor.redo();
        desk.save();

        assertThat(desk.get(copy, "EntityAttributes.name")).isEqualTo("\"Pier 2\"");
        assertThat(folder.guidsIn(HARBOUR)).containsNoDuplicates();
        assertThat(folder.guidsIn(HARBOUR)).hasSize(12);
    }

    @Test
    void reparentingKeepsTheWorldPoseAndRefusesCyclesAndOtherScenes() {
        desk.run(HierarchyCommands.reparent(List.of("buoy"), "crane", false));

        Vector3f position =
                desk.settle().graph().worldPosition(desk.game.world().findByGuid("buoy"), new Vector3f());
        assertThat(position).isEqualTo(new Vector3f(14, 0, 1));
        assertThat(desk.get("buoy", "EntityAttributes.parentId")).isEqualTo("\"crane\"");
        assertThat(desk.refused(HierarchyCommands.reparent(List.of("pier"), "hook", false)))
                .isEqualTo("edit-refused");
        assertThat(desk.refused(HierarchyCommands.reparent(List.of("pier"), "sun", false)))
                .isEqualTo("cross-scene-parent");
    }

    @Test
    void theMovesOfOneDragUndoAsOne() {
        for (int x = 0; x < 5; x++) {
            desk.run(
                    EntityCommands.moveTo(Map.of("buoy", new Vector3f(x, 0, 0))).during("drag"));
        }
        desk.editor.undo();

        assertThat(desk.get("buoy", "Transform.x")).isEqualTo("14");
        assertThat(desk.editor.status().undo()).isNull();
        assertThat(desk.editor.status().unsaved()).isEmpty();
    }

    @Test
    void aFieldSetToThePrefabsValueIsStillAnOverrideUntilReverted() {
        String original = desk.texts().get(HARBOUR);

        desk.set("tern", "Hull.strength", "40");
        assertThat(desk.texts().get(HARBOUR)).contains("\"strength\": 40");
        desk.run(PrefabCommands.revertField("tern", "Hull", "strength"));

        assertThat(desk.texts().get(HARBOUR)).isEqualTo(original);
    }

    @Test
    void revertingAnInstanceKeepsOnlyItsNameAndPlace() {
        String rudder = desk.guidAt("Petrel/Rudder");
        desk.run(EntityCommands.delete(List.of(rudder)));
        String crate = desk.run(EntityCommands.add("", "petrel", "Crate"));

        desk.run(PrefabCommands.revert("petrel"));

        assertThat(desk.guidAt("Petrel/Rudder")).isEqualTo(rudder);
        assertThat(desk.get(crate, "Transform")).isEmpty();
        assertThat(desk.get("petrel", "Hull.strength")).isEqualTo("40");
        assertThat(desk.get("petrel", "Transform.x")).isEqualTo("-5");
    }

    @Test
    void applyingOverridesReachesEveryInstanceInEveryTabAndUndoRestoresThePrefab() {
        String prefab = folder.read(SLOOP);
        desk.editor.open(COVE);
        String elsewhere = desk.run(PrefabCommands.place(SLOOP, "", ""));
        desk.editor.open(HARBOUR);
        String crate = desk.run(EntityCommands.add("", "petrel", "Crate"));
        desk.set("guard", "Escort.wardId", "'" + crate + "'");

        desk.run(PrefabCommands.apply("petrel"));

        assertThat(folder.read(SLOOP)).contains("Crate");
        assertThat(folder.read(SLOOP)).doesNotContain("Petrel");
        assertThat(desk.get("petrel", "Transform.z")).isEqualTo("-6");
        assertThat(desk.get(desk.run(PrefabCommands.place(SLOOP, "", "")), "Transform.z"))
                .isEqualTo("0");
        desk.editor.undo();
        assertThat(Desk.get(desk.settle(), "guard", "Escort.wardId")).contains(desk.guidAt("Petrel/Crate"));
        assertThat(Desk.get(desk.settle(), "tern", "Hull.strength")).isEqualTo("65");
        assertThat(desk.get(desk.guidAt("Tern/Crate"), "Transform.sx")).isEqualTo("1");
        desk.editor.open(COVE);
        assertThat(desk.get(elsewhere, "Hull.strength")).isEqualTo("65");
        desk.editor.open(HARBOUR);
        desk.editor.undo();
        assertThat(folder.read(SLOOP)).isEqualTo(prefab);
        assertThat(desk.get("guard", "Escort.wardId")).contains(crate);
        assertThat(desk.get("tern", "Hull.strength")).isEqualTo("40");
    }

    @Test
    void anInstanceThatHoldsItsOwnPrefabIsNotApplied() {
        String prefab = folder.read(SLOOP);
        desk.run(HierarchyCommands.reparent(List.of("tern"), "petrel", false));
        Map<String, String> before = desk.texts();

        assertThat(desk.refused(PrefabCommands.apply("petrel"))).isEqualTo("prefab-cycle");
        assertThat(desk.texts()).isEqualTo(before);
        assertThat(folder.read(SLOOP)).isEqualTo(prefab);
    }

    @Test
    void anInstanceThatHoldsAnothersMemberIsNotApplied() {
        String prefab = folder.read(SLOOP);
        desk.run(HierarchyCommands.reparent(List.of(desk.guidAt("Tern/Rudder")), "petrel", false));

        assertThat(desk.refused(PrefabCommands.apply("petrel"))).isEqualTo("edit-refused");
        assertThat(folder.read(SLOOP)).isEqualTo(prefab);
    }

    @Test
    void undoNeverOverwritesAPrefabThatHasChangedSince() {
        desk.run(PrefabCommands.apply("petrel"));
        folder.write(SLOOP, folder.read(SLOOP).replace("Rudder", "Tiller"));

        desk.editor.undo();
        assertThat(desk.editor.remark()).startsWith(SLOOP);
        assertThat(Desk.refusal(desk.editor::redo)).isEqualTo("changed-on-disk");
        assertThat(desk.get("petrel", "Hull.strength")).isEqualTo("65");
        assertThat(folder.read(SLOOP)).contains("Tiller");
    }

    @Test
    void aBaseThatWouldMakeACycleIsRefused() {
        assertThat(desk.refused(SceneCommands.setBase(HARBOUR))).isEqualTo("base-cycle");
        desk.editor.open(SEA);

        assertThat(desk.refused(SceneCommands.setBase(REEF))).isEqualTo("base-cycle");
        assertThat(desk.chain()).containsExactly(SEA);
        assertThat(desk.editor.status().unsaved()).isEmpty();
    }

    @Test
    void changingTheChainLeavesTheGamesLevelRunning() {
        long pier = desk.game.world().findByGuid("pier");

        desk.run(SceneCommands.setBase(COVE));

        assertThat(desk.chain()).containsExactly(COVE, HARBOUR, MARKET).inOrder();
        assertThat(desk.settle().isLoaded(COVE)).isTrue();
        assertThat(desk.game.isLoaded(SEA)).isFalse();
        assertThat(desk.game.world().findByGuid("pier")).isEqualTo(pier);
    }

    @Test
    void aSubsceneThatIsUnloadedKeepsItsEditsAndIsSaved() {
        desk.set("stall", "Transform.y", "9");
        desk.run(SceneCommands.setSubsceneLoaded("", "market", false));
        assertThat(desk.chain()).doesNotContain(MARKET);

        assertThat(desk.save()).containsExactly("SAVED " + MARKET, "SAVED " + HARBOUR);
        assertThat(folder.read(MARKET)).contains("\"y\": 9");
    }

    @Test
    void aSubsceneThatReturnsHasThePrefabAsItNowIs() {
        String sloop = desk.run(PrefabCommands.place(SLOOP, MARKET, ""));
        desk.run(SceneCommands.setSubsceneLoaded("", "market", false));
        desk.run(PrefabCommands.apply("petrel"));

        desk.run(SceneCommands.setSubsceneLoaded("", "market", true));

        assertThat(desk.get(sloop, "Hull.strength")).isEqualTo("65");
        assertThat(Desk.get(desk.settle(), sloop, "Hull.strength")).isEqualTo("65");
    }

    @Test
    void subscenesThatCannotLoadAreRefused() {
        assertThat(desk.refused(SceneCommands.addSubscene(MARKET, HARBOUR))).isEqualTo("subscene-cycle");
        assertThat(desk.refused(SceneCommands.addSubscene("", "nowhere"))).isEqualTo("missing-subscene");
        assertThat(desk.refused(SceneCommands.addSubscene("", MARKET))).isEqualTo("duplicate-scene-id");
        assertThat(desk.refused(SceneCommands.addSubscene("", "../x.scene.json")))
                .isEqualTo("outside-project");
    }

    @Test
    void locksRefuseEditsAndReachDownThroughSubscenes() {
        desk.run(SceneCommands.addSubscene(MARKET, COVE));
        desk.run(SceneCommands.setSubsceneLocked("", "market", true));
        desk.editor.lockBase(SEA, true);

        for (String guid : List.of("stall", "wreck", "sun")) {
            assertThat(desk.refused(EntityCommands.delete(List.of(guid)))).isEqualTo("scene-locked");
        }
        assertThat(desk.refused(HierarchyCommands.moveToScene(List.of("buoy"), SEA, false)))
                .isEqualTo("scene-locked");
        desk.editor.undo();
        desk.run(EntityCommands.delete(List.of("wreck")));
        assertThat(desk.editor.status().unsaved()).isEqualTo(Set.of(MARKET, COVE));
    }

    @Test
    void theScanNamesTheSiblingsThatGainLoseOrClash() {
        assertThat(desk.editor.scanMove(List.of("pier"), SEA))
                .isEqualTo(new MoveScan(List.of(REEF), List.of(), List.of(), List.of()));
        assertThat(desk.editor.scanMove(List.of("buoy"), SEA).clashing()).containsExactly(REEF);
        assertThat(desk.editor.scanMove(List.of("sun"), HARBOUR).losing()).containsExactly(REEF);
    }

    @Test
    void anInstanceIsNeverSplitBetweenScenes() {
        String rudder = desk.guidAt("Petrel/Rudder");
        assertThat(desk.refused(HierarchyCommands.moveToScene(List.of(rudder), SEA, false)))
                .isEqualTo("edit-refused");
        desk.run(HierarchyCommands.reparent(List.of(rudder), "pier", false));

        assertThat(desk.refused(HierarchyCommands.moveToScene(List.of("pier"), SEA, false)))
                .isEqualTo("edit-refused");
        assertThat(desk.refused(HierarchyCommands.moveToScene(List.of("petrel"), SEA, false)))
                .isEqualTo("edit-refused");
    }

    @Test
    void anApplyAndItsUndoReachAGameThatIsStillLoadingTheTab() {
        desk.run(EntityCommands.add("", "petrel", "Crate"));
        for (Runnable step : List.<Runnable>of(
                () -> desk.run(PrefabCommands.apply("petrel")), desk.editor::undo, desk.editor::redo)) {
            desk.editor.open(COVE);
            desk.settle();
            desk.editor.open(HARBOUR);
            step.run();
            assertThat(Desk.texts(desk.settle())).isEqualTo(desk.texts());
        }
    }

    @Test
    void aSaveWaitsForAMutationOfItsFileAndThenDoesNotOverwriteIt() throws Exception {
        desk.set("buoy", "Transform.y", "1");
        String mutated = folder.read(HARBOUR).replace("Pier", "Quay");
        assertThat(Turns.race(folder.root.resolve(HARBOUR), desk::save, () -> folder.write(HARBOUR, mutated)))
                .containsExactly("CONFLICT " + HARBOUR);
    }

    @Test
    void reloadingASceneCannotDropASubtreeThatAnotherHasGivenUp() {
        desk.run(HierarchyCommands.moveToScene(List.of("pier"), SEA, false));

        assertThat(Desk.refusal(() -> desk.editor.reload(SEA))).isEqualTo("unsaved-move");
        assertThat(desk.get("pier", "Transform.x")).isEqualTo("-6");

        desk.editor.undo();
        desk.editor.reload(SEA);
        assertThat(desk.get("pier", "Transform.x")).isEqualTo("-6");
        desk.set("buoy", "Transform.y", "1");
        assertThat(desk.save()).containsExactly("SAVED " + HARBOUR);
        assertThat(folder.guidsIn(HARBOUR)).containsAtLeast("pier", "crane", "hook");
    }
}
