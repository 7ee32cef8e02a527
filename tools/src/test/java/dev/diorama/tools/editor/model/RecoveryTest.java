package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;

import dev.diorama.problem.Problem;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.tools.editor.recovery.Recovery;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first editor is left open while the next one starts, so that one finds only what a kill would leave. */
class RecoveryTest {
    private IsleFolder folder;
    private Desk killed;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
        killed = new Desk(folder, HARBOUR);
    }

    @AfterEach
    void close() {
        killed.close();
    }

    /** A process's locks end with it. These last on, but on a file that the next editor cannot see. */
    private Desk startAfterAKill() {
        assertThat(folder.root.resolve(Recovery.CLAIMS).toFile().delete()).isTrue();
        return new Desk(folder);
    }

    private static RecoveryOffer newest(Desk desk, String path) {
        return desk.editor.status().recovery().stream()
                .filter(offer -> offer.scenes().contains(path))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theNextStartReopensTheLastSceneAndOffersEveryDirtyTab() {
        Map<String, String> files = folder.files();
        killed.run(HierarchyCommands.moveToScene(List.of("pier"), SEA, false));
        Map<String, String> unsaved = killed.texts();
        killed.editor.newTab();
        String rock = killed.run(EntityCommands.add("", "", "Rock"));
        killed.editor.open(REEF);
        killed.editor.keepRecovery();

        try (Desk next = startAfterAKill()) {
            assertThat(next.liveTab().path()).isEqualTo(REEF);
            assertThat(next.game.primary().path()).isEqualTo(REEF);
            next.editor.recover(newest(next, HARBOUR));
            next.editor.open("untitled");
            assertThat(next.get(rock, "EntityAttributes.name")).isEqualTo("\"Rock\"");
            next.editor.open(HARBOUR);

            assertThat(Desk.texts(next.settle())).isEqualTo(unsaved);
            assertThat(folder.files()).isEqualTo(files);
            assertThat(next.editor.status().recovery()).isEmpty();
            assertThat(next.save())
                    .containsExactly("SAVED " + SEA, "SAVED " + HARBOUR)
                    .inOrder();
        }
    }

    @Test
    void aRestoredMoveIsStillGuarded() {
        killed.run(HierarchyCommands.moveToScene(List.of("pier"), SEA, false));
        killed.editor.keepRecovery();

        try (Desk next = startAfterAKill()) {
            next.editor.recover(newest(next, HARBOUR));
            assertThat(Desk.refusal(() -> next.editor.reload(SEA))).isEqualTo("unsaved-move");
            next.save();
        }
        assertThat(folder.filesHolding("pier")).containsExactly(SEA);
    }

    @Test
    void aPrefabsUnsavedEditsAreRestored() {
        killed.editor.open(SLOOP);
        killed.set(killed.guidAt("Sloop"), "Hull.strength", "9");
        killed.editor.keepRecovery();

        try (Desk next = startAfterAKill()) {
            next.editor.recover(newest(next, SLOOP));
            assertThat(next.save()).containsExactly("SAVED " + SLOOP);
        }
        assertThat(folder.read(SLOOP)).contains("\"strength\": 9");
    }

    @Test
    void onlyTheNewestGenerationsStayAndADamagedOneLeavesTheOthers() throws IOException {
        for (int y = 1; y <= 8; y++) {
            killed.set("buoy", "Transform.y", "" + y);
            killed.editor.keepRecovery();
            killed.editor.keepRecovery();
        }
        try (var files = Files.list(folder.root.resolve(".diorama/recovery"))) {
            List<Path> generations = files.sorted().toList();
            assertThat(generations).hasSize(Recovery.GENERATIONS);
            Files.writeString(generations.get(generations.size() - 1), "PK");
        }

        try (Desk next = startAfterAKill()) {
            next.editor.recover(newest(next, HARBOUR));

            assertThat(next.get("buoy", "Transform.y")).isEqualTo("7");
            assertThat(next.editor.status().tabs()).hasSize(1);
        }
    }

    @Test
    void savedUndoneAndDiscardedEditsAreNotOffered() {
        killed.set("buoy", "Transform.y", "1");
        killed.editor.keepRecovery();
        killed.save();
        killed.editor.open(REEF);
        killed.set("coral", "Transform.y", "1");
        killed.editor.keepRecovery();
        killed.editor.undo();
        killed.editor.open(SEA);
        killed.set("sun", "Transform.y", "1");
        killed.editor.keepRecovery();

        try (Desk next = startAfterAKill()) {
            assertThat(next.editor.status().recovery()).hasSize(1);
            next.editor.discardRecovery(newest(next, SEA));
        }
        try (Desk last = new Desk(folder)) {
            assertThat(last.editor.status().recovery()).isEmpty();
        }
    }

    @Test
    void recoveredEditsDoNotOverwriteAFileThatHasChangedSince() {
        killed.set("buoy", "Transform.y", "1");
        killed.editor.keepRecovery();
        folder.write(HARBOUR, folder.read(HARBOUR).replace("Pier", "Quay"));

        try (Desk next = startAfterAKill()) {
            next.editor.recover(newest(next, HARBOUR));

            assertThat(next.editor.status().notices().stream().map(Problem::code))
                    .containsExactly("changed-on-disk");
            assertThat(next.save()).containsExactly("CONFLICT " + HARBOUR);
        }
    }

    @Test
    void editsThatCannotBeKeptSafeGoOnWithANotice() {
        folder.write(".diorama/recovery", "a file in the folder's way");
        killed.set("buoy", "Transform.y", "1");

        killed.editor.keepRecovery();

        assertThat(killed.editor.status().notices().stream().map(Problem::code)).containsExactly("unwritable-file");
        assertThat(killed.save()).containsExactly("SAVED " + HARBOUR);
    }

    @Test
    void generationsAreOfferedByOneEditorAndOnlyOnceTheirOwnHasGone() {
        try (Desk first = new Desk(folder, REEF)) {
            first.set("coral", "Transform.y", "1");
            first.editor.keepRecovery();
            try (Desk second = new Desk(folder)) {
                assertThat(second.editor.status().recovery()).isEmpty();
            }
        }
        try (Desk third = new Desk(folder);
                Desk fourth = new Desk(folder)) {
            assertThat(third.editor.status().recovery()).hasSize(1);
            assertThat(fourth.editor.status().recovery()).isEmpty();
        }
    }
}
