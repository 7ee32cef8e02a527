package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;

import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Several entities at once, copies, order and poses. */
class ArrangingTest extends AtTheHarbour {
    @Test
    void duplicatesAreNumberedReferToEachOtherAndUndoAsOne() {
        Map<String, String> before = desk.texts();
        List<String> copies =
                desk.editor.execute(Clipboard.duplicate(List.of("trader", "guard", "crane", "hook", "tern")));

        assertThat(copies).hasSize(4);
        assertThat(desk.get(copies.get(1), "Escort.wardId")).isEqualTo('"' + copies.get(0) + '"');
        assertThat(desk.get(copies.get(0), "Voyage.calls")).contains("\"pier\"");
        assertThat(desk.childrenOf("pier")).containsExactly("Crane", "Crane 2").inOrder();
        assertThat(desk.childrenOf(copies.get(3))).containsExactly("Rudder", "Mast");
        desk.run(Clipboard.duplicate(List.of("crane", copies.get(2))));
        assertThat(desk.childrenOf("pier"))
                .containsExactly("Crane", "Crane 2", "Crane 3", "Crane 4")
                .inOrder();
        desk.editor.undo();
        desk.editor.undo();
        assertThat(desk.texts()).isEqualTo(before);
    }

    @Test
    void aCopyIsPastedIntoAnotherSceneAsItWasAndWhereItWas() {
        desk.editor.copy(List.of("crane", "petrel", "lighthouse"));
        desk.run(EntityCommands.delete(List.of("pier")));
        desk.changeOnDisk(folder, SLOOP, "Rudder", "Tiller");
        desk.editor.open(REEF);

        List<String> first = desk.editor.paste("");
        desk.editor.paste("");
        desk.save();

        assertThat(desk.childrenOf(""))
                .containsExactly(
                        "Coral", "Old buoy", "Crane", "Petrel", "Lighthouse", "Crane 2", "Petrel 2", "Lighthouse 2")
                .inOrder();
        assertThat(saved(REEF, first.get(0), "Transform.x")).isEqualTo("-3");
        assertThat(saved(REEF, first.get(1), "Hull.strength")).isEqualTo("65");
        assertThat(saved(REEF, first.get(2), "Beam.range")).isEqualTo("120.0");
        assertThat(desk.childrenOf(first.get(1))).containsExactly("Tiller", "Mast");
        assertThat(Desk.texts(desk.settle())).isEqualTo(desk.texts());
    }

    @Test
    void entitiesAreReorderedInTheFileAndMembersBySortOrder() {
        desk.run(HierarchyCommands.placeBeside(List.of("buoy", "hook"), "lighthouse", false, false));
        desk.run(HierarchyCommands.placeBeside(
                List.of(desk.guidAt("Tern/Rudder")), desk.guidAt("Tern/Mast"), true, false));
        desk.save();
        desk.editor.reload(HARBOUR);

        assertThat(desk.childrenOf(""))
                .containsExactly("Pier", "Hook", "Buoy", "Lighthouse", "Trader", "Guard boat", "Petrel", "Tern")
                .inOrder();
        assertThat(desk.get("buoy", "EntityAttributes.sortOrder")).isEqualTo("0");
        assertThat(desk.childrenOf("tern")).containsExactly("Mast", "Rudder").inOrder();
    }

    @Test
    void aCancelledDragOfSeveralLeavesNoStep() {
        for (int x = 1; x <= 3; x++) {
            Map<String, Vector3f> to =
                    Map.of("pier", new Vector3f(x, 0, 0), "hook", new Vector3f(9, 9, 9), "buoy", new Vector3f(x, 0, 1));
            desk.run(EntityCommands.moveTo(to).during("drag"));
        }
        assertThat(desk.get("buoy", "Transform.x")).isEqualTo("3");
        assertThat(desk.get("hook", "Transform.x")).isEqualTo("1.5");

        desk.editor.cancel("drag");

        assertThat(Desk.get(desk.settle(), "pier", "Transform.x")).isEqualTo("-6");
        assertThat(desk.editor.status().undo()).isNull();
        assertThat(desk.editor.status().redo()).isNull();
        assertThat(desk.liveTab().dirty()).isFalse();
    }

    @Test
    void aPoseThatCannotBeKeptIsToldBeforehand() {
        desk.set("lighthouse", "Transform.sx", "0");
        desk.set("pier", "Transform.sx", "3");
        desk.set("crane", "Transform.ry", "0.7");
        Map<String, String> before = desk.texts();

        assertThat(desk.refused(HierarchyCommands.reparent(List.of("buoy"), "lighthouse", false)))
                .isEqualTo("pose-changes");
        assertThat(desk.refused(HierarchyCommands.reparent(List.of("crane"), "", false)))
                .isEqualTo("pose-changes");
        assertThat(desk.refused(HierarchyCommands.moveToScene(List.of("crane"), SEA, false)))
                .isEqualTo("pose-changes");
        assertThat(desk.texts()).isEqualTo(before);
        desk.run(HierarchyCommands.reparent(List.of("buoy"), "lighthouse", true));
        assertThat(desk.childrenOf("lighthouse")).containsExactly("Buoy");
    }

    @Test
    void aValueOutOfRangeIsRefusedAndInAFileIsWarnedOf() {
        assertThat(desk.refused(TraitCommands.setField("trader", "Hull", "strength", Desk.json("101"))))
                .isEqualTo("out-of-range");
        assertThat(desk.refused(TraitCommands.setField("trader", "Transform", "x", Desk.json("'NaN'"))))
                .isEqualTo("out-of-range");
        desk.set("trader", "Hull.strength", "100");

        desk.editor.undo();
        desk.changeOnDisk(folder, HARBOUR, "\"strength\": 80", "\"strength\": 999");
        assertThat(desk.editor.problems().stream()
                        .map(found -> found.guid() + ": " + found.problem().message()))
                .contains("trader: Hull.strength must be from 0 to 100, but is 999.");
    }
}
