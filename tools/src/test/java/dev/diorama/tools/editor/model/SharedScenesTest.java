package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.MARKET;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;

import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tabs that have the same scene, and moves between scenes. */
class SharedScenesTest extends AtTheHarbour {
    @Test
    void tabsEditOneCopyOfABase() {
        desk.editor.open(SEA);
        desk.set("sun", "Transform.y", "30");
        desk.editor.open(HARBOUR);
        move("pier", SEA);
        desk.save();
        desk.editor.open(SEA);
        desk.set("wind", "Transform.y", "1");

        assertThat(desk.save()).containsExactly("SAVED " + SEA);
        assertThat(folder.filesHolding("pier")).containsExactly(SEA);
        assertThat(saved(SEA, "sun", "Transform.y")).isEqualTo("30");
    }

    @Test
    void undoTakesBackItsOwnTabsStepAndLeavesAnothersUnsaved() {
        desk.set("sun", "Transform.y", "30");
        desk.editor.open(REEF);
        desk.set("wind", "Transform.y", "1");
        desk.editor.open(HARBOUR);
        desk.editor.undo();

        assertThat(desk.save()).containsExactly("SAVED " + SEA);
        assertThat(saved(SEA, "sun", "Transform.y")).isEqualTo("0");
        assertThat(saved(SEA, "wind", "Transform.y")).isEqualTo("1");
    }

    @Test
    void savingTheBasesTabCompletesAMoveThatAnotherTabMade() {
        move("sun", HARBOUR);
        desk.editor.open(SEA);

        assertThat(desk.save())
                .containsExactly("SAVED " + HARBOUR, "SAVED " + SEA)
                .inOrder();
        assertThat(folder.filesHolding("sun")).containsExactly(HARBOUR);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reloadingTheSceneThatAnEntityLeftLeavesItInOneFile(boolean isPromoted) {
        String guid = isPromoted ? "pier" : "sun";
        String left = isPromoted ? HARBOUR : SEA;
        String other = isPromoted ? "buoy" : "wind";
        move(guid, isPromoted ? SEA : HARBOUR);
        desk.set(other, "Transform.y", "5");

        desk.editor.reload(left);
        desk.save();

        assertThat(folder.filesHolding(guid)).containsExactly(isPromoted ? SEA : HARBOUR);
        assertThat(folder.filesHolding("hook")).containsExactly(isPromoted ? SEA : HARBOUR);
        assertThat(saved(left, other, "Transform.y")).isEqualTo("0");
        assertThat(desk.editor.status().unsaved()).isEmpty();
    }

    @Test
    void halfOfAMoveIsNeitherCopiedNorDiscarded() {
        int harbour = desk.liveTab().id();
        desk.editor.open(REEF);
        desk.editor.activate(harbour);
        move("sun", HARBOUR);

        assertThat(Desk.refusal(() -> desk.editor.saveAs("copy", false))).isEqualTo("unsaved-move");
        assertThat(Desk.refusal(() -> desk.editor.closeTab(harbour, true))).isEqualTo("unsaved-move");
        desk.editor.undo();
        desk.editor.saveAs("copy", false);
        assertThat(folder.filesHolding("sun")).containsExactly(SEA);
    }

    @Test
    void aCopyOfASharedSceneLeavesTheOtherTabItsEditsAndHistory() {
        desk.set("sun", "Transform.y", "30");
        desk.editor.open(SEA);
        desk.editor.saveAs("ocean", false);
        desk.editor.open(HARBOUR);

        assertThat(desk.get("sun", "Transform.y")).isEqualTo("30");
        desk.editor.undo();
        assertThat(desk.editor.status().unsaved()).isEmpty();
        assertThat(saved("ocean", "sun", "Transform.y")).isEqualTo("30");
    }

    @Test
    void aSceneIsNotSavedOverItsOwnSubsceneLoadedOrNot() {
        desk.run(SceneCommands.addSubscene(MARKET, COVE));
        desk.run(SceneCommands.setSubsceneLoaded("", "market", false));
        Map<String, String> files = folder.files();

        assertThat(Desk.refusal(() -> desk.editor.saveAs(MARKET, true))).isEqualTo("edit-refused");
        assertThat(Desk.refusal(() -> desk.editor.saveAs(COVE, true))).isEqualTo("edit-refused");
        assertThat(folder.files()).isEqualTo(files);
    }

    @Test
    void redoDoesNotMakeAgainWhatAnotherTabHasTakenAway() {
        String rock = desk.run(EntityCommands.add(SEA, "", "Rock"));
        desk.editor.open(REEF);
        move(rock, REEF);
        desk.save();
        desk.editor.open(HARBOUR);

        desk.editor.undo();
        assertThat(desk.editor.remark()).contains("in another tab");
        assertThat(desk.editor.status().unsaved()).isEmpty();
        desk.editor.redo();
        desk.save();

        assertThat(folder.filesHolding(rock)).containsExactly(REEF);
    }

    @Test
    void aTabInTheBackgroundKeepsABaseWhoseNewBaseIsBroken() {
        desk.set("buoy", "Transform.y", "5");
        desk.editor.open(COVE);
        folder.write("scenes/sky.scene.json", "{'id':'id-sky',\n<<<<<<< HEAD");
        desk.changeOnDisk(folder, SEA, "\"version\"", "\"baseScene\": \"id-sky\", \"version\"");

        desk.editor.closeTab(desk.liveTab().id(), false);

        assertThat(desk.notices()).hasSize(1);
        assertThat(desk.save()).containsExactly("SAVED " + HARBOUR);
    }

    @Test
    void aStepOfASceneThatIsNoLongerLoadedDoesNotBlockEarlierOnes() {
        desk.set("buoy", "Transform.y", "5");
        desk.set("stall", "Transform.y", "5");
        desk.save();
        desk.changeOnDisk(folder, HARBOUR, MARKET, COVE);

        assertThat(Desk.refusal(desk.editor::undo)).isEqualTo("edit-refused");
        desk.editor.undo();
        assertThat(desk.get("buoy", "Transform.y")).isEqualTo("0");
    }
}
