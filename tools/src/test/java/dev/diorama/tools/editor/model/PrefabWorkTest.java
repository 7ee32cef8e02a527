package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;

import dev.diorama.scene.Prefab;
import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.isle.Hull;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefabWorkTest extends AtTheHarbour {
    private static final String CRANE = "prefabs/crane.prefab.json";

    @Test
    void undoingADeleteBringsBackAnInstanceOfThePrefabAsItIsNow() {
        desk.run(EntityCommands.delete(List.of("tern")));
        desk.changeOnDisk(folder, SLOOP, "\"strength\":40", "\"strength\":41");
        desk.editor.undo();

        assertThat(Desk.get(desk.settle(), "tern", "Hull.strength")).isEqualTo("41");
        desk.run(PrefabCommands.apply("tern"));
        assertThat(folder.read(SLOOP)).contains("\"strength\": 41");
    }

    @Test
    void stepsFollowAPrefabThatIsRenamed() throws IOException {
        String boat = "prefabs/boat.prefab.json";
        desk.run(EntityCommands.delete(List.of("petrel")));
        desk.run(EntityCommands.add("", "tern", "Anchor"));
        desk.run(PrefabCommands.apply("tern"));
        Files.move(folder.root.resolve(SLOOP), folder.root.resolve(boat));

        desk.editor.undo();
        assertThat(folder.read(boat)).doesNotContain("Anchor");
        assertThat(desk.childrenOf("tern")).containsExactly("Rudder", "Mast", "Anchor");
        desk.changeOnDisk(folder, boat, "Rudder", "Tiller");
        desk.editor.undo();
        desk.editor.undo();
        assertThat(desk.childrenOf("petrel")).containsExactly("Tiller", "Mast");
    }

    @Test
    void aChildStaysUnderAMemberThatIsNewerThanTheStepWhichIsUndone() {
        String moored = desk.run(PrefabCommands.place(SLOOP, SEA, ""));
        desk.set("tern", "Hull.strength", "7");
        desk.editor.open(SLOOP);
        desk.run(EntityCommands.add("", "", "Keel"));
        desk.save();
        desk.editor.open(REEF);
        String barnacle = desk.run(EntityCommands.add("", desk.guidAt("Sloop/Keel"), "Barnacle"));
        desk.editor.open(HARBOUR);

        desk.editor.undo();

        assertThat(desk.guidAt("Sloop")).isEqualTo(moored);
        assertThat(desk.guidAt("Sloop/Keel/Barnacle")).isEqualTo(barnacle);
    }

    @Test
    void aDeletedPrefabThatARedoNeedsIsNamedAndCanBeWrittenAgain() throws IOException {
        desk.run(PrefabCommands.make("crane", "crane"));
        desk.editor.undo();
        Files.delete(folder.root.resolve(CRANE));
        desk.editor.filesChanged(Set.of(CRANE));
        assertThat(desk.notices()).isEmpty();

        desk.editor.redo();
        assertThat(desk.notices()).containsExactly("missing-file " + CRANE + ":0");
        desk.editor.open(CRANE);
        assertThat(desk.save()).containsExactly("SAVED " + CRANE);
        assertThat(folder.read(CRANE)).contains("Hook");
        assertThat(desk.notices()).isEmpty();
    }

    @Test
    void aPrefabsTabAsksAsASceneDoesAndNoUndoTakesItsSaveBack() {
        desk.editor.open(SLOOP);
        String root = desk.guidAt("Sloop");
        desk.set(root, "Hull.strength", "9");
        assertThat(desk.editor.saveAll(Consent.NONE).get(0).outcome()).isEqualTo(SaveResult.Outcome.HANDWRITTEN);
        desk.save();
        assertThat(desk.editor.undo()).isFalse();

        desk.set(root, "Hull.strength", "8");
        desk.changeOnDisk(folder, SLOOP, "\"strength\": 9", "\"strength\": 2");
        assertThat(desk.save()).containsExactly("CONFLICT " + SLOOP);
        desk.editor.saveAll(new Consent(Set.of(SLOOP), Set.of()));
        assertThat(folder.read(SLOOP)).contains("\"strength\": 8");
        assertThat(desk.refused(PrefabCommands.place(SLOOP, "", ""))).isEqualTo("prefab-cycle");
    }

    @Test
    void aTransientPrefabIsEditedLikeAnyOther() {
        desk.changeOnDisk(folder, SLOOP, "\"Hull\"", "\"Transient\":true,\"Hull\"");
        desk.editor.open(SLOOP);
        desk.set(desk.guidAt("Sloop"), "Hull.strength", "9");
        desk.run(EntityCommands.add("", "", "Anchor"));
        desk.save();
        desk.set(desk.guidAt("Sloop/Rudder"), "Transform.y", "77");
        desk.editor.saveAll(Consent.NONE);

        assertThat(folder.read(SLOOP)).containsMatch("(?s)\"strength\": 9.*\"Transient\".*\"y\": 77.*Anchor");
        desk.editor.open(HARBOUR);
        assertThat(desk.get("tern", "Hull.strength")).isEqualTo("9");
    }

    @Test
    void aPrefabsTabIsNotSavedWithAReferenceToALevel() {
        desk.editor.copy(List.of("guard"));
        desk.editor.open(SLOOP);
        desk.editor.paste("");

        assertThat(Desk.refusal(desk::save)).isEqualTo("edit-refused");
        assertThat(folder.read(SLOOP)).doesNotContain("trader");
    }

    @Test
    void undoingAnOverrideGivesThePrefabsPresentValue() {
        desk.set("tern", "Hull.strength", "7");
        folder.write(SLOOP, folder.read(SLOOP).replace("\"strength\":40", "\"strength\":41"));
        desk.editor.undo();

        assertThat(Desk.get(desk.settle(), "tern", "Hull.strength")).isEqualTo("41");
        assertThat(desk.texts().get(HARBOUR)).doesNotContain("\"strength\": 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"40", "42"})
    void stepsBeforeAnApplyAreUndoneAfterThePrefabIsCheckedOut(String strength) {
        String other = folder.read(SLOOP).replace("\"strength\":40", "\"strength\":" + strength);
        desk.set("buoy", "Transform.y", "5");
        desk.set("tern", "Hull.strength", "7");
        desk.run(EntityCommands.add("", "tern", "Anchor"));
        desk.run(PrefabCommands.apply("tern"));
        folder.write(SLOOP, other);
        desk.editor.filesChanged(Set.of(SLOOP));

        desk.editor.undo();
        assertThat(desk.get("tern", "Hull.strength")).isEqualTo("7");
        assertThat(desk.childrenOf("tern")).containsExactly("Rudder", "Mast", "Anchor");
        assertThat(desk.childrenOf("petrel")).containsExactly("Rudder", "Mast");
        while (desk.editor.undo()) {
            desk.settle();
        }
        assertThat(desk.get("buoy", "Transform.y")).isEqualTo("0");
        assertThat(Desk.get(desk.game, "tern", "Hull.strength")).isEqualTo(strength);
        assertThat(folder.read(SLOOP)).isEqualTo(other);
    }

    @Test
    void applyLeavesReferencesToTheLevelAndTheInstancesLabelInTheLevel() {
        desk.changeOnDisk(folder, HARBOUR, "\"name\": \"Tern\",\n      \"", "\"name\": \"By the pier\",\n      \"");
        desk.run(PrefabCommands.revertField("tern", "EntityAttributes", "name"));
        String rudder = desk.guidAt("Sloop/Rudder");
        desk.run(TraitCommands.add("tern", "Escort"));
        desk.set("tern", "Escort.wardId", "'trader'");
        desk.run(TraitCommands.add(rudder, "Escort"));
        desk.set(rudder, "Escort.wardId", "'tern'");

        desk.run(PrefabCommands.apply("tern"));

        assertThat(folder.read(SLOOP)).doesNotContainMatch("trader|pier|Tern");
        desk.editor.saveAll(new Consent(Set.of(), Set.of(HARBOUR)));
        assertThat(saved(HARBOUR, "tern", "Escort.wardId")).isEqualTo("\"trader\"");
        assertThat(saved(HARBOUR, "petrel", "Escort.wardId")).isEqualTo("\"\"");
        assertThat(saved(HARBOUR, desk.guidAt("Petrel/Rudder"), "Escort.wardId"))
                .isEqualTo("\"petrel\"");
    }

    @Test
    void aSubtreeBecomesTheFirstInstanceOfANewPrefab() {
        desk.set("guard", "Escort.wardId", "'hook'");
        desk.run(TraitCommands.add("hook", "Escort"));
        desk.set("hook", "Escort.wardId", "'trader'");
        Map<String, String> before = desk.texts();

        desk.run(PrefabCommands.make("crane", "crane"));
        String second = desk.run(PrefabCommands.place("crane", "", ""));
        desk.save();

        String hook = desk.guidAt("Pier/Crane/Hook");
        assertThat(folder.guidsIn(HARBOUR)).containsNoneOf("hook", hook);
        assertThat(saved(HARBOUR, "crane", "Transform.x")).isEqualTo("3");
        assertThat(saved(HARBOUR, second, "Transform.x")).isEqualTo("0");
        assertThat(saved(HARBOUR, "guard", "Escort.wardId")).isEqualTo('"' + hook + '"');
        assertThat(saved(HARBOUR, hook, "Escort.wardId")).isEqualTo("\"trader\"");
        assertThat(folder.read(CRANE)).doesNotContain("trader");
        assertThat(desk.refused(PrefabCommands.make("buoy", "crane"))).isEqualTo("file-exists");
        desk.editor.undo();
        desk.editor.undo();
        assertThat(desk.texts()).isEqualTo(before);
    }

    @Test
    void aPrefabIsEditedInItsOwnTabAndEveryInstanceFollowsItsSave() {
        desk.editor.open(SLOOP);
        String root = desk.guidAt("Sloop");
        String original = folder.read(SLOOP);
        desk.set(root, "Hull.strength", "9");
        desk.set(root, "Transform.y", "2");
        desk.run(EntityCommands.add("", "", "Anchor"));
        desk.run(EntityCommands.delete(List.of(desk.guidAt("Sloop/Rudder"))));
        assertThat(desk.refused(EntityCommands.delete(List.of(root)))).isEqualTo("edit-refused");
        assertThat(desk.refused(Clipboard.duplicate(List.of(root)))).isEqualTo("edit-refused");
        assertThat(desk.refused(SceneCommands.setBase(SEA))).isEqualTo("edit-refused");
        assertThat(folder.read(SLOOP)).isEqualTo(original);

        assertThat(desk.save()).containsExactly("SAVED " + SLOOP);
        desk.editor.closeTab(desk.liveTab().id(), false);

        assertThat(desk.childrenOf("tern")).containsExactly("Mast", "Anchor");
        assertThat(Desk.get(desk.settle(), "tern", "Hull.strength")).isEqualTo("9");
        assertThat(saved(HARBOUR, "tern", "Transform.y")).isEqualTo("2");
        assertThat(saved(HARBOUR, "petrel", "Hull.strength")).isEqualTo("65");
        assertThat(folder.files().keySet().stream().filter(path -> path.startsWith("prefabs/")))
                .hasSize(2);
    }

    @Test
    void anUnpackedInstanceKeepsItsGuidsValuesAndOrderAndNoLongerFollows() {
        String mast = desk.guidAt("Petrel/Mast");
        desk.run(EntityCommands.add("", "petrel", "Anchor"));
        desk.run(PrefabCommands.unpack(mast));
        desk.save();
        desk.changeOnDisk(folder, SLOOP, "Rudder", "Tiller");
        desk.editor.reload(HARBOUR);

        assertThat(desk.childrenOf("petrel"))
                .containsExactly("Rudder", "Mast", "Anchor")
                .inOrder();
        assertThat(desk.get(mast, "Sail.rig")).isEqualTo("\"GAFF\"");
        assertThat(desk.get(mast, "PrefabInstance")).isEmpty();
        assertThat(desk.get("petrel", "Hull.strength")).isEqualTo("65");
    }

    @Test
    void aPrefabThatTheGameHoldsFollowsAnApply() {
        Prefab held = desk.game.await(desk.game.prefabs().load("sloop"));
        desk.run(PrefabCommands.apply("petrel"));

        assertThat(desk.settle().world().get(held.instantiate(), Hull.class).strength())
                .isEqualTo(65);
    }
}
