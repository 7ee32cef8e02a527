package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.tickUntil;

import dev.diorama.scene.Cell;
import dev.diorama.scene.Fade;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.StreamingRules;
import dev.diorama.testgame.Fuse;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scene is its guid, wherever its file is. */
class SceneIdentityTest extends RunningGame {
    @BeforeEach
    void playInTheCave() {
        game.scene("town", entity("smith", ""));
        game.scene("cave", entity("chest", ""), entity("bat", ""));
        scenes.loadNow("cave", REMEMBER);
        world.destroy(the("chest"));
    }

    @Test
    void aMovedSceneKeepsItsMemoryAndANewOneUnderItsNameHasNone() throws IOException {
        scenes.loadNow("town");
        save();
        moveFile("cave", "grotto");
        game.write("scenes/cave.scene.json", "{'id':'new','version':12,'entities':[" + entity("bear", "") + "]}");
        resume();

        scenes.loadNow("cave", REMEMBER);
        assertThat(present()).containsExactly("bear");
        scenes.loadNow("grotto");
        assertThat(present()).containsExactly("bat");
    }

    @Test
    void aSavedSceneGoesByItsPresentNameAndNeverByItsSuccessors() throws IOException {
        save();
        moveFile("cave", "grotto");
        assertThat(resume().scene().path()).isEqualTo("scenes/grotto.scene.json");

        Files.delete(game.root.resolve("scenes/grotto.scene.json"));
        game.write("scenes/cave.scene.json", "{'id':'new','version':12,'entities':[]}");
        resume();
        scenes.save();
        assertThat(present()).containsExactly("bat");
        assertThat(scenes.isLoaded("cave")).isFalse();
        assertThat(game.read("scenes/cave.scene.json")).doesNotContain("bat");
    }

    @Test
    void aCopiedFileWithTheSameIdHasAMemoryOfItsOwn() {
        game.write("scenes/copy.scene.json", game.read("scenes/cave.scene.json"));
        scenes.loadNow("copy", REMEMBER);
        world.destroy(the("bat"));

        scenes.loadNow("cave");
        assertThat(present()).containsExactly("bat");
        scenes.loadNow("copy");
        assertThat(present()).containsExactly("chest");
    }

    @Test
    void aSystemAndACellFollowAFileThatMovesWhileTheGameRuns() throws IOException {
        scenes.loadNow("town");
        int[] runs = {0};
        scenes.systems().group("cave").addFor("cave", (each, dt) -> runs[0]++);
        scenes.streaming().configure(new StreamingRules(1, 1));
        scenes.streaming().register(new Cell("cave", 0, 0, 1).remembering());
        moveFile("cave", "grotto");
        game.write("scenes/cave.scene.json", "{'id':'new','version':12,'entities':[]}");

        add("cave", LoadOptions.defaults());
        scenes.update(0);
        assertThat(runs[0]).isEqualTo(0);
        scenes.streaming().setFocus(0, 0);
        tickUntil(scenes, () -> runs[0] > 0);
        assertThat(present()).containsExactly("smith", "bat");

        scenes.streaming().unregister("grotto");
        scenes.update(0);
        assertThat(scenes.loadedScenes().toString()).isEqualTo("[town, cave]");
    }

    @Test
    void aCellFindsItsFileThatHasMoved() throws IOException {
        scenes.loadNow("town");
        scenes.streaming().configure(new StreamingRules(1, 1));
        scenes.streaming().register(new Cell("cave", 0, 0, 1));
        moveFile("cave", "grotto");
        scenes.streaming().setFocus(0, 0);

        tickUntil(scenes, () -> scenes.isLoaded("grotto"));
        assertThat(present()).containsExactly("smith", "bat");
    }

    @Test
    void aSceneThatCannotBeRememberedStaysRatherThanForget() {
        world.set(the("bat"), new Fuse("lit"));
        assertThat(refusalOf(scenes.load("town"))).isEqualTo("codec-failed");
        assertThat(present()).containsExactly("bat");

        world.set(the("bat"), new Fuse("out"));
        scenes.loadNow("town");
        add("cave", REMEMBER);
        world.set(the("bat"), new Fuse("entity"));
        assertThat(refusalOf(scenes.unload("cave"))).isEqualTo("codec-failed");
        assertThat(present()).containsExactly("smith", "bat");
    }

    @Test
    void aSceneThatWasPlayedWhileItWasAlsoLoadingKeepsThatPlay() {
        ManualWorkers workers = new ManualWorkers();
        SceneManager slow = game.builder().workers(workers).build();
        slow.streaming().configure(new StreamingRules(1, 1));
        slow.streaming().register(new Cell("cave", 0, 0, 1).remembering());
        slow.streaming().setFocus(0, 0);
        CompletableFuture<LoadResult> door = slow.switchTo("cave", Fade.black().lasting(2));
        for (int frame = 0; frame < 3; frame++) {
            workers.runAll();
            slow.update(0);
        }
        assertThat(slow.world().destroy(slow.world().findByGuid("bat"))).isTrue();

        tickUntil(slow, () -> !workers.runOne() && door.isDone());
        assertThat(slow.primary().name()).isEqualTo("cave");
        assertThat(slow.world().findByGuid("bat")).isEqualTo(World.NONE);
    }
}
