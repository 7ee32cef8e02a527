package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;

import dev.diorama.problem.Problem;
import dev.diorama.scene.SceneManager;
import dev.diorama.tiled.Tiled;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentsTest extends AtTheHarbour {

    private void changeOnDisk(String path, String from, String to) {
        assertThat(folder.read(path)).contains(from);
        folder.write(path, folder.read(path).replace(from, to));
    }

    private List<String> notices() {
        return desk.editor.status().notices().stream().map(Problem::code).toList();
    }

    @Test
    void aTiledMapIsShownAndOnlyACopyOfItIsSaved(@TempDir Path root) throws IOException {
        Files.createDirectory(root.resolve("scenes"));
        Files.writeString(
                root.resolve("scenes/cave.tmx"),
                "<map tilewidth='8' tileheight='8'><objectgroup name='Things'><object id='1' name='rat'/></objectgroup></map>");
        SceneManager game = SceneManager.builder(root).importer(Tiled.MAPS).build();
        try (Desk cave = new Desk(Desk.loaded(game, "cave"), false)) {
            assertThat(cave.editor.status().notices()).isEmpty();
            cave.set(cave.guidAt("cave/Things/rat"), "Transform.x", "3");
            assertThat(cave.save()).containsExactly("FAILED scenes/cave.scene.json");
            cave.editor.saveAs("copy", false);

            assertThat(root.resolve("scenes").toFile().list()).asList().containsExactly("cave.tmx", "copy.scene.json");
        }
    }

    @Test
    void anInactiveTabKeepsItsContentDirtAndHistory() {
        desk.set("sun", "Transform.y", "30");
        desk.editor.open("reef");
        assertThat(desk.settle().primary().path()).isEqualTo(REEF);
        assertThat(desk.editor.undo()).isFalse();
        assertThat(desk.editor.status().unsaved()).containsExactly(SEA);

        desk.editor.open("harbour");

        assertThat(desk.editor.status().tabs()).hasSize(2);
        assertThat(Desk.get(desk.settle(), "sun", "Transform.y")).isEqualTo("30");
        desk.editor.undo();
        assertThat(Desk.get(desk.settle(), "sun", "Transform.y")).isEqualTo("0");
        assertThat(desk.editor.status().unsaved()).isEmpty();
    }

    @Test
    void aDirtyTabClosesOnlyWhenItsEditsAreDiscarded() {
        desk.set("buoy", "Transform.y", "1");
        int tab = desk.liveTab().id();

        assertThat(Desk.refusal(() -> desk.editor.closeTab(tab, false))).isEqualTo("unsaved-edits");
        desk.editor.closeTab(tab, true);

        assertThat(desk.liveTab().untitled()).isTrue();
        assertThat(desk.settle().world().findByGuid("buoy")).isEqualTo(0);
    }

    @Test
    void aNewSceneIsNamedBySaveAsAndKeepsItsHistory() {
        desk.editor.newTab();
        String rock = desk.run(EntityCommands.add("", "", "Rock"));
        assertThat(desk.save()).containsExactly("UNTITLED scenes/untitled.scene.json");

        desk.editor.saveAs("levels/skerry", false);

        assertThat(folder.guidsIn("scenes/levels/skerry.scene.json")).containsExactly(rock);
        assertThat(desk.liveTab().dirty()).isFalse();
        desk.editor.undo();
        assertThat(desk.save()).containsExactly("SAVED scenes/levels/skerry.scene.json");
        assertThat(folder.guidsIn("scenes/levels/skerry.scene.json")).isEmpty();
    }

    @Test
    void aCopyGetsItsOwnIdAndReplacesNothingUnasked() {
        String original = folder.read(HARBOUR);
        List<String> guids = folder.guidsIn(HARBOUR);
        desk.run(EntityCommands.delete(List.of("crane")));

        assertThat(Desk.refusal(() -> desk.editor.saveAs(COVE, false))).isEqualTo("file-exists");
        assertThat(Desk.refusal(() -> desk.editor.saveAs(SEA, true))).isEqualTo("edit-refused");
        assertThat(Desk.refusal(() -> desk.editor.saveAs("../out.scene.json", false)))
                .isEqualTo("outside-project");
        assertThat(Desk.refusal(() -> desk.editor.saveAs(SLOOP, true))).isEqualTo("not-a-scene");
        desk.editor.saveAs("copy", false);
        desk.editor.undo();
        desk.save();

        assertThat(folder.read(HARBOUR)).isEqualTo(original);
        assertThat(folder.read("scenes/copy.scene.json")).doesNotContain("id-harbour");
        assertThat(folder.guidsIn("scenes/copy.scene.json")).isEqualTo(guids);
        assertThat(desk.settle().primary().name()).isEqualTo("copy");
    }

    @Test
    void theFileThatGainsASubtreeIsWrittenFirst() {
        desk.run(HierarchyCommands.moveToScene(List.of("pier"), SEA, false));
        assertThat(desk.save())
                .containsExactly("SAVED " + SEA, "SAVED " + HARBOUR)
                .inOrder();
        assertThat(folder.guidsIn(SEA)).containsAtLeast("pier", "crane", "hook");
        assertThat(folder.guidsIn(HARBOUR)).containsNoneOf("pier", "crane", "hook");
        assertThat(desk.written).containsExactly(folder.root.resolve(SEA), folder.root.resolve(HARBOUR));

        desk.editor.undo();

        assertThat(desk.save())
                .containsExactly("SAVED " + HARBOUR, "SAVED " + SEA)
                .inOrder();
    }

    @Test
    void aFailedWriteStopsTheRestSoTheSubtreeStaysInAFile() throws IOException {
        desk.run(HierarchyCommands.moveToScene(List.of("pier"), SEA, false));
        Files.delete(folder.root.resolve(SEA));
        Files.createDirectory(folder.root.resolve(SEA));

        assertThat(desk.save())
                .containsExactly("FAILED " + SEA, "SKIPPED " + HARBOUR)
                .inOrder();
        assertThat(folder.guidsIn(HARBOUR)).contains("pier");
        assertThat(desk.editor.status().unsaved()).containsExactly(SEA, HARBOUR);
    }

    @Test
    void aFileThatChangedOnDiskIsOverwrittenOnlyWhenAsked() {
        desk.set("buoy", "Transform.y", "1");
        changeOnDisk(HARBOUR, "Pier", "Quay");

        assertThat(desk.save()).containsExactly("CONFLICT " + HARBOUR);
        desk.editor.filesChanged(Set.of(HARBOUR));
        assertThat(notices()).containsExactly("changed-on-disk");
        assertThat(desk.get("buoy", "Transform.y")).isEqualTo("1");
        assertThat(folder.read(HARBOUR)).contains("Quay");

        desk.editor.saveAll(new Consent(Set.of(HARBOUR), Set.of()));
        assertThat(folder.read(HARBOUR)).contains("Pier");
        assertThat(notices()).isEmpty();
    }

    @Test
    void undoAfterAReloadTakesBackItsOwnFieldAndNoOther() {
        desk.set("trader", "Hull.strength", "5");
        desk.set("lighthouse", "Beam.range", "7");
        desk.save();
        changeOnDisk(HARBOUR, "9007199254740993", "42");
        changeOnDisk(HARBOUR, "\"red\"", "\"green\"");
        desk.editor.filesChanged(Set.of(HARBOUR));

        desk.editor.undo();
        desk.editor.undo();

        assertThat(desk.get("trader", "Hull")).isEqualTo("{\"strength\":80,\"serial\":42,\"insured\":\"yes\"}");
        assertThat(desk.get("lighthouse", "Beam")).isEqualTo("{\"range\":120.0,\"colours\":[\"white\",\"green\"]}");
        assertThat(desk.editor.status().unsaved()).containsExactly(HARBOUR);
    }

    @Test
    void reloadingDropsTheEditsOfThatSceneAlone() {
        desk.set("buoy", "Transform.y", "1");
        desk.set("sun", "Transform.y", "2");

        desk.editor.reload(HARBOUR);

        assertThat(Desk.get(desk.settle(), "buoy", "Transform.y")).isEqualTo("0");
        assertThat(Desk.get(desk.game, "sun", "Transform.y")).isEqualTo("2");
        assertThat(desk.editor.status().unsaved()).containsExactly(SEA);
    }

    @Test
    void aBrokenFileLeavesTheSceneAsItWasAndSaysWhy() {
        String whole = folder.read(HARBOUR);
        folder.write(HARBOUR, whole.substring(0, whole.length() / 2));
        desk.editor.filesChanged(Set.of(HARBOUR));

        assertThat(notices()).containsExactly("truncated-file");
        assertThat(desk.get("buoy", "Transform.x")).isEqualTo("14");

        folder.write(HARBOUR, whole);
        desk.editor.filesChanged(Set.of(HARBOUR));
        assertThat(notices()).isEmpty();
    }

    @Test
    void aChangedPrefabReachesInstancesBesideUnsavedEdits() {
        desk.set("tern", "Hull.serial", "3");
        changeOnDisk(SLOOP, "\"strength\":40", "\"strength\":41");

        desk.editor.filesChanged(Set.of(SLOOP));

        assertThat(Desk.get(desk.settle(), "tern", "Hull")).isEqualTo("{\"strength\":41,\"serial\":3}");
        assertThat(desk.get("petrel", "Hull.strength")).isEqualTo("65");
    }
}
