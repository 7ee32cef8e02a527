package dev.diorama.tools.live;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.cave.CaveFolder.LEVEL;
import static dev.diorama.tools.cave.CaveFolder.TORCH;
import static dev.diorama.tools.cave.CaveFolder.basedOn;
import static dev.diorama.tools.cave.CaveFolder.entity;
import static dev.diorama.tools.cave.CaveFolder.guid;
import static dev.diorama.tools.cave.CaveFolder.instance;
import static dev.diorama.tools.cave.CaveFolder.lantern;
import static dev.diorama.tools.cave.CaveFolder.sceneText;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetKind;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import dev.diorama.asset.AssetSource;
import dev.diorama.problem.Problem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.Prefab;
import dev.diorama.tools.cave.CaveFolder;
import dev.diorama.tools.cave.CaveGame;
import dev.diorama.tools.cave.Lantern;
import dev.diorama.tools.cave.RunningGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotReloadTest {
    private static final String WING = ",'subscenes':[{'id':'wing','path':'scenes/wing.scene.json'}]";

    private CaveFolder folder;
    private RunningGame game;

    @BeforeEach
    void makeProject(@TempDir Path root) {
        folder = new CaveFolder(root);
        folder.scene("level", lantern("lamp", 1));
    }

    @AfterEach
    void stop() {
        game.close();
    }

    private void start() {
        game = new RunningGame(folder);
    }

    private long handle(String guid) {
        return game.scenes.world().findByGuid(guid);
    }

    private void awaitFuel(String guid, int fuel) {
        game.tickUntil(() -> game.fuel(guid) == fuel);
    }

    /** Changes arrive in order, so once this one has, every earlier one has too. */
    private void awaitWatcher() {
        game.editor.heard.remove("marker.txt");
        folder.write("marker.txt", "" + System.nanoTime());
        game.tickUntil(() -> game.editor.heard.contains("marker.txt"));
    }

    @Test
    void aSceneReloadsWhetherSavedInPlaceByRenameOrByDeleteThenCreate() throws IOException {
        start();
        Path level = folder.scene("level", lantern("lamp", 2));
        awaitFuel("lamp", 2);
        Files.move(
                folder.write("scenes/level.scene.json~", sceneText("level", "", lantern("lamp", 3))),
                level,
                ATOMIC_MOVE);
        awaitFuel("lamp", 3);
        Files.delete(level);
        folder.scene("level", lantern("lamp", 4));
        awaitFuel("lamp", 4);
        assertThat(game.problems).isEmpty();
        assertThat(game.take("reloaded").path("path").asText()).isEqualTo(LEVEL);
    }

    @Test
    void aPrefabThatCodeHoldsFollowsItsFileAndOutlivesABrokenOne() {
        folder.prefab("torch", "'fuel':1");
        start();
        Prefab held = game.scenes.await(game.scenes.prefabs().load("torch"));
        IntSupplier fuel =
                () -> game.scenes.world().get(held.instantiate(), Lantern.class).fuel();

        folder.write(TORCH, "<<<<<<< HEAD");
        game.tickUntil(() -> !game.problems.isEmpty());
        assertThat(game.problems.get(0).place().file()).isEqualTo(TORCH);
        assertThat(fuel.getAsInt()).isEqualTo(1);

        folder.prefab("torch", "'fuel':2");
        game.tickUntil(() -> fuel.getAsInt() == 2);
    }

    @Test
    void theFilesOfAFolderThatIsMovedAwayAreHeardOf() throws IOException {
        folder.write("art/deep/glow.png", "");
        start();
        Files.move(folder.root().resolve("art"), folder.root().resolve(".trash"));

        game.tickUntil(() -> game.editor.heard.contains("art/deep/glow.png"));
        assertThat(game.editor.heard).containsExactly("art/deep/glow.png");
    }

    @Test
    void aFolderThatIsReplacedWholeIsStillWatched() throws IOException {
        start();
        folder.write(".next/level.scene.json", sceneText("level", "", lantern("lamp", 2)));
        Files.move(folder.root().resolve("scenes"), folder.root().resolve(".old"));
        Files.move(folder.root().resolve(".next"), folder.root().resolve("scenes"));
        awaitFuel("lamp", 2);
        folder.scene("level", lantern("lamp", 3));
        awaitFuel("lamp", 3);
    }

    @Test
    void aChangedBaseIsReadAgainAndAnUnchangedOneIsKept() {
        folder.scene("root", lantern("deep", 1));
        folder.sceneWith("base", basedOn("root"), lantern("shared", 1));
        folder.sceneWith("level", basedOn("base"), lantern("lamp", 1));
        start();
        long deep = handle("deep");
        folder.sceneWith("base", basedOn("root"), lantern("shared", 2));
        awaitFuel("shared", 2);
        assertThat(handle("deep")).isEqualTo(deep);
    }

    @Test
    void aSubsceneOfABaseReloads() {
        folder.scene("wing", lantern("far", 1));
        folder.sceneWith("base", WING);
        folder.sceneWith("level", basedOn("base"));
        start();
        folder.scene("wing", lantern("far", 2));
        awaitFuel("far", 2);
    }

    @Test
    void aNestedPrefabReloadsTheScenesThatUseIt() {
        folder.prefab("flame", "'fuel':1");
        folder.prefab(
                "torch",
                "",
                "{'localId':2,'traits':{'EntityAttributes':{'parentId':1}},'prefab':'" + guid("flame") + "'}");
        folder.scene("base", instance("held", "torch"));
        folder.sceneWith("level", basedOn("base"));
        start();
        String flame = game.scenes.world().guid(game.scenes.graph().findByName("flame"));
        folder.prefab("flame", "'fuel':2");
        awaitFuel(flame, 2);
    }

    @Test
    void aPrefabOrBaseThatWasMissingLoadsOnceItIsThere() {
        folder.sceneWith("level", basedOn("base"), instance("held", "torch"));
        start();
        folder.prefab("torch", "'fuel':7");
        game.take("reloaded");
        assertThat(game.fuel("held")).isEqualTo(7);
        folder.scene("base", lantern("shared", 8));
        awaitFuel("shared", 8);
    }

    @Test
    void anAssetReloadsAndLeavesTheEntitiesAlone() {
        folder.scene("level", entity("lamp", "", "'Lantern':{" + folder.texture("glow", "dim") + "}"));
        start();
        long lamp = handle("lamp");
        folder.write("art/glow.png", "bright");
        game.tickUntil(() -> "bright".equals(game.scenes.assets().find(CaveGame.TEXTURE, guid("glow"))));
        assertThat(handle("lamp")).isEqualTo(lamp);
    }

    @Test
    void persistentEntitiesAreReadAfreshAndAdditiveScenesStay() {
        folder.scene("level", entity("hero", "", "'Persistent':true,'Lantern':{'fuel':1}"));
        folder.scene("hud", lantern("gauge", 1));
        start();
        game.await(game.scenes.loadAdditive("hud"));
        long gauge = handle("gauge");
        folder.scene("level", entity("hero", "", "'Persistent':true,'Lantern':{'fuel':2}"));
        awaitFuel("hero", 2);
        assertThat(handle("gauge")).isEqualTo(gauge);
    }

    @Test
    void anAdditiveSceneReloadsAloneWithNoFrameWithoutItAndOutlivesABrokenFile() {
        folder.scene("hud", lantern("gauge", 1));
        start();
        game.await(game.scenes.loadAdditive("hud", LoadOptions.defaults().rememberChanges()));
        long lamp = handle("lamp");
        folder.write("scenes/hud.scene.json", "{'version':99,'entities':[]}");
        assertThat(game.take("problem").path("code").asText()).isEqualTo("unsupported-version");
        folder.scene("hud", lantern("gauge", 2));
        game.tickUntil(() -> game.fuel("gauge") != 1);
        assertThat(game.fuel("gauge")).isEqualTo(2);
        assertThat(handle("lamp")).isEqualTo(lamp);
    }

    @Test
    void aHalfWrittenSceneLeavesTheOldWorldRunningAndShowsTheFinding() {
        start();
        long lamp = handle("lamp");
        folder.write(LEVEL, "{'version':12,\n'entities':[{'traits':");
        JsonNode finding = game.take("problem");
        assertThat(finding.path("code").asText()).isEqualTo("truncated-file");
        assertThat(finding.path("file").asText()).isEqualTo(LEVEL);
        assertThat(finding.path("line").asInt()).isEqualTo(2);
        assertThat(game.problems.stream().map(Problem::code)).containsExactly("truncated-file");
        assertThat(handle("lamp")).isEqualTo(lamp);
        folder.scene("level", lantern("lamp", 2));
        awaitFuel("lamp", 2);
    }

    @Test
    void aPrefabOrBaseThatHasLostItsIdIsNeverLoadedAround() throws IOException {
        folder.prefab("torch", "'fuel':1");
        Path base = folder.scene("base", lantern("shared", 1));
        folder.sceneWith("level", basedOn("base"), instance("held", "torch"));
        start();
        awaitWatcher();
        folder.write(TORCH, "");
        assertThat(game.take("problem").path("code").asText()).isEqualTo("empty-file");
        folder.sceneWith("level", basedOn("base"), instance("held", "torch"), lantern("new", 5));
        assertThat(game.take("problem").path("file").asText()).isEqualTo(TORCH);
        Files.delete(base);
        folder.prefab("torch", "'fuel':2");
        assertThat(game.take("problem").path("code").asText()).isEqualTo("missing-file");
        assertThat(game.has("swapped")).isFalse();

        folder.scene("level", instance("held", "torch"));
        awaitFuel("held", 2);
        assertThat(game.fuel("shared")).isEqualTo(-1);
    }

    @Test
    void ourOwnSavesCauseNoReloadButAnEditRightAfterOneDoes() {
        start();
        game.scenes.world().set(handle("lamp"), new Lantern(5, 0, "", 0));
        game.scenes.save();
        game.scenes.prefabs().save(handle("lamp"), TORCH);
        awaitWatcher();
        assertThat(game.editor.heard).containsExactly("marker.txt");
        assertThat(game.take("saved").path("path").asText()).isEqualTo(LEVEL);

        folder.scene("level", lantern("lamp", 5));
        game.take("reloaded");
        game.scenes.save();
        folder.write(LEVEL, folder.read(LEVEL).replace("\"fuel\": 5", "\"fuel\": 6"));
        awaitFuel("lamp", 6);
    }

    @Test
    void hiddenFilesBuildOutputAndScenesThatAreNotLoadedChangeNothing() {
        folder.write("pom.xml", "");
        start();
        folder.write("target/classes/level.scene.json", "{");
        folder.write(".git/index", "");
        folder.scene("other", lantern("elsewhere", 1));
        awaitWatcher();
        assertThat(game.editor.heard).containsExactly("marker.txt", "scenes/other.scene.json");
        assertThat(game.await(game.live.reload.changedNow("scenes/other.scene.json")))
                .isEmpty();
        assertThat(game.has("swapped")).isFalse();
    }

    @Test
    void aSceneWithUnsavedEditsIsNotReloadedEvenForItsBase() {
        folder.scene("base", lantern("shared", 1));
        folder.sceneWith("level", basedOn("base"), lantern("lamp", 1));
        start();
        game.editor.unsaved.add(LEVEL);
        game.scenes.world().set(handle("lamp"), new Lantern(5, 0, "", 0));
        folder.scene("base", lantern("shared", 2));
        assertThat(game.take("held").path("reason").asText()).contains("unsaved");
        assertThat(game.has("swapped")).isFalse();

        game.scenes.save();
        game.editor.unsaved.clear();
        awaitFuel("shared", 2);
        assertThat(game.fuel("lamp")).isEqualTo(5);
    }

    @Test
    void anEditMadeWhileTheReloadIsUnderWayStopsIt() {
        Executor editsAsALoadBegins = task -> {
            if (game != null) {
                game.editor.unsaved.add(LEVEL);
            }
            task.run();
        };
        game = new RunningGame(AssetSource.folder(folder.root()), builder -> builder.workers(editsAsALoadBegins));
        folder.scene("level", lantern("lamp", 2));
        game.take("held");
        assertThat(game.fuel("lamp")).isEqualTo(1);
    }

    @Test
    void aChangeDuringPlayWaitsForTheStop() {
        start();
        game.editor.state = Editing.PlayState.PAUSED;
        folder.scene("level", lantern("lamp", 2));
        game.take("held");
        assertThat(game.fuel("lamp")).isEqualTo(1);
        game.editor.state = Editing.PlayState.STOPPED;
        awaitFuel("lamp", 2);
    }

    @Test
    void aLoadWhoseFileChangesMidwayStartsAgainAndIsNotCancelledByTheOldLevelsReload() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        CompletableFuture<Void> hasRead = new CompletableFuture<>();
        AssetSource disk = AssetSource.folder(folder.root());
        game = new RunningGame(
                disk,
                builder -> builder.workers(task -> new Thread(task).start())
                        .loader(new AssetKind<String>("mesh"), new SlowLoader(hasRead, gate)));
        folder.write("art/rock.mesh.json", "{'id':'" + guid("rock") + "'}");
        String rock = entity("rock", "", "'Renderable3D':{'mesh':'" + guid("rock") + "'}");
        folder.scene("next", lantern("ahead", 1), rock);
        awaitWatcher();
        CompletableFuture<LoadResult> load = game.scenes.load("next");
        game.await(hasRead);

        folder.scene("next", lantern("ahead", 2), rock);
        folder.scene("level", lantern("lamp", 2));
        awaitWatcher();
        game.take("held");
        gate.complete(null);
        game.await(load);
        assertThat(game.fuel("ahead")).isEqualTo(2);
    }

    private record SlowLoader(CompletableFuture<Void> started, CompletableFuture<Void> gate)
            implements AssetLoader<String, String> {
        @Override
        public String read(AssetRequest request) {
            started.complete(null);
            gate.join();
            return "";
        }

        @Override
        public String upload(String data, AssetDependencies dependencies) {
            return data;
        }

        @Override
        public void dispose(String asset) {}
    }
}
