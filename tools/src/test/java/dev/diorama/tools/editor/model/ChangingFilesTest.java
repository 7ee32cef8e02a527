package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.MARKET;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import dev.diorama.tools.live.SceneLock;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that others break, delete, move or lay out by hand. */
class ChangingFilesTest extends AtTheHarbour {
    @ParameterizedTest
    @ValueSource(strings = {SEA, SLOOP})
    void aMergeMarkerIsNamedAndTakesNothingAway(String path) {
        Map<String, String> before = desk.texts();
        String whole = folder.read(path);
        folder.write(path, "\n<<<<<<< HEAD\n" + whole);
        desk.editor.filesChanged(Set.of(path));
        desk.editor.open(COVE);
        desk.editor.open(HARBOUR);

        assertThat(desk.notices()).hasSize(1);
        assertThat(desk.notices().get(0)).endsWith(" " + path + ":2");
        assertThat(desk.texts()).isEqualTo(before);
        assertThat(Desk.texts(desk.settle())).isEqualTo(before);
        try (SceneManager game = folder.game()) {
            assertThat(assertThrows(ProblemException.class, () -> game.loadNow(HARBOUR))
                            .getMessage())
                    .startsWith(path + ":2:");
        }

        folder.write(path, whole);
        desk.editor.filesChanged(Set.of(path));
        assertThat(desk.notices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {HARBOUR, SEA, MARKET, SLOOP})
    void aDeletedFileIsNamedAndTakesNothingAway(String path) throws IOException {
        Map<String, String> before = desk.texts();
        Files.delete(folder.root.resolve(path));
        desk.editor.filesChanged(Set.of(path));
        desk.editor.open(COVE);
        desk.editor.open(HARBOUR);

        assertThat(desk.notices()).containsExactly("missing-file " + path + ":0");
        assertThat(desk.texts()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {HARBOUR, SEA})
    void aRenamedSceneIsSavedWhereItIsNow(String path) throws IOException {
        String guid = path.equals(SEA) ? "sun" : "pier";
        desk.set(guid, "Transform.y", "5");
        Files.move(folder.root.resolve(path), folder.root.resolve("scenes/renamed.scene.json"));

        assertThat(desk.save()).containsExactly("SAVED scenes/renamed.scene.json");
        assertThat(folder.filesHolding(guid)).containsExactly("scenes/renamed.scene.json");
        assertThat(saved("renamed", guid, "Transform.y")).isEqualTo("5");
        desk.editor.undo();
        assertThat(Desk.get(desk.settle(), guid, "Transform.y")).isEqualTo("0");
    }

    @Test
    void aRenamedSubsceneIsSavedOnceItsHostLetsGoOfTheOldPath() throws IOException {
        desk.set("stall", "Transform.y", "5");
        Files.move(folder.root.resolve(MARKET), folder.root.resolve("scenes/fair.scene.json"));
        assertThat(desk.save()).containsExactly("FAILED " + MARKET);
        assertThat(desk.notices()).containsExactly("missing-file " + MARKET + ":0");

        desk.run(SceneCommands.removeSubscene("", "market"));
        desk.save();

        assertThat(folder.filesHolding("stall")).containsExactly("scenes/fair.scene.json");
        assertThat(saved("fair", "stall", "Transform.y")).isEqualTo("5");
    }

    @Test
    void aFileThatWasLaidOutByHandIsRewrittenOnlyWithConsent() {
        desk.changeOnDisk(folder, HARBOUR, "\n    }", " }");
        desk.set("sun", "Transform.y", "5");
        desk.set("buoy", "Transform.y", "5");
        Map<String, String> files = folder.files();

        assertThat(desk.save()).containsExactly("SKIPPED " + SEA, "HANDWRITTEN " + HARBOUR);
        assertThat(folder.files()).isEqualTo(files);
        desk.editor.saveAll(new Consent(Set.of(), Set.of(HARBOUR)));
        desk.set("buoy", "Transform.y", "6");
        assertThat(desk.save()).containsExactly("SAVED " + HARBOUR);
    }

    @Test
    void neitherLineEndingsNorAChangedPrefabMakeAFileHandWritten() {
        desk.changeOnDisk(folder, HARBOUR, "\n", "\r\n");
        desk.changeOnDisk(folder, SLOOP, "Rudder", "Tiller");
        desk.set("buoy", "Transform.y", "5");

        assertThat(desk.save()).containsExactly("SAVED " + HARBOUR);
    }

    @ParameterizedTest
    @ValueSource(strings = {SLOOP, "scenes/copy.scene.json"})
    void applyAndSaveAsWaitForAMutation(String path) throws InterruptedException {
        desk.set("tern", "Hull.strength", "7");
        Map<String, String> before = folder.files();
        Thread writer = new Thread(() -> {
            if (path.equals(SLOOP)) {
                desk.run(PrefabCommands.apply("tern"));
            } else {
                desk.editor.saveAs(path, false);
            }
        });
        Map<String, String> meanwhile = SceneLock.holding(folder.root.resolve(path), () -> {
            writer.start();
            while (writer.isAlive()
                    && !(writer.getState() == Thread.State.BLOCKED
                            && Arrays.toString(writer.getStackTrace()).contains(SceneLock.class.getName()))) {
                Thread.onSpinWait();
            }
            return folder.files();
        });
        writer.join();

        assertThat(meanwhile).isEqualTo(before);
        assertThat(folder.read(path)).contains("\"strength\": 7");
    }
}
