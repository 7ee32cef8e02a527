package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;

import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Fade;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.tools.editor.isle.IsleTraits;
import dev.diorama.world.Checkpoints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Playing a game whose persistent player goes through doors behind fades, into levels that remember. */
class DoorsTest {
    private static final Fade FADE = Fade.black().lasting(0.5f);

    private IsleFolder folder;
    private SceneManager game;
    private Desk desk;

    @BeforeEach
    void play(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
        game = SceneManager.builder(root)
                .traits(IsleTraits.ALL)
                .rememberChanges()
                .problems(folder.problems::add)
                .build();
        game.loadNow(HARBOUR);
        long player = game.world().spawn(Transform.at(1, 0, 0));
        game.world().setGuid(player, "player");
        game.markPersistent(player);
        desk = new Desk(game, true);
        desk.editor.stop();
        desk.settle();
    }

    @AfterEach
    void close() {
        desk.close();
        assertThat(folder.problems.stream().map(Problem::code))
                .containsNoneOf("transition-in-progress", "listener-failed");
    }

    private void put(String guid, float x) {
        TransformRef.of(game.world(), game.world().findByGuid(guid)).x(x);
    }

    private CompletableFuture<?> enter(String level) {
        return desk.settle().switchTo(level, FADE, LoadOptions.defaults().onArrival(scene -> put("player", 50)));
    }

    private void walkInto(String level) {
        game.await(enter(level));
        desk.editor.followGame();
    }

    private void editTheReef(String guid, String field, String value) {
        desk.editor.open(REEF);
        desk.set(guid, field, value);
        desk.editor.open(HARBOUR);
    }

    @Test
    void aLevelBehindADoorArrivesOnceWithItsUnsavedEdits() {
        editTheReef("coral", "Transform.y", "7");
        desk.editor.play();
        List<String> arrivals = new ArrayList<>();
        desk.settle().onEnter(REEF, scene -> arrivals.add(Desk.get(game, "coral", "Transform.y")));

        walkInto(REEF);

        assertThat(desk.liveTab().path()).isEqualTo(REEF);
        assertThat(Desk.get(desk.settle(), "player", "Transform.x")).isEqualTo("50");
        assertThat(arrivals).containsExactly("7");
    }

    @Test
    void aRememberedLevelHasBothPlayAndTheEditsSince() {
        desk.editor.play();
        walkInto(REEF);
        put("coral", 9);
        walkInto(HARBOUR);
        desk.editor.open(REEF);
        desk.set("coral", "Transform.y", "7");
        walkInto(HARBOUR);
        desk.editor.in(desk.editor.status().tabs().get(1).id(), () -> desk.set("coral", "Transform.z", "8"));

        walkInto(REEF);

        assertThat(Desk.get(game, "coral", "Transform")).startsWith("{\"x\":9,\"y\":7,\"z\":8,");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void stopGoesBackToThePagesLevelWithThePlayerWherePlayBegan(int stageOfFade) {
        desk.editor.play();
        desk.set("buoy", "Transform.y", "2");
        CompletableFuture<?> door = enter(REEF);
        put("trader", 9);
        while (stageOfFade > 0 && !(stageOfFade == 1 ? game.isLoaded(REEF) : door.isDone())) {
            game.update(0.01f);
        }
        desk.editor.followGame();
        desk.set("sun", "Transform.y", "3");

        desk.editor.stop();
        desk.settle().update(1);
        desk.editor.followGame();

        assertThat(desk.liveTab().path()).isEqualTo(HARBOUR);
        assertThat(game.primary().path()).isEqualTo(HARBOUR);
        assertThat(Desk.get(game, "trader", "Transform.x")).isEqualTo("3");
        assertThat(Desk.get(game, "buoy", "Transform.y")).isEqualTo("2");
        assertThat(Desk.get(game, "sun", "Transform.y")).isEqualTo("3");
        assertThat(Desk.get(game, "player", "Transform.x")).isEqualTo("1");
        assertThat(game.systems().isPaused()).isTrue();
    }

    @Test
    void aPrefabIsTunedWhileTheLevelPlaysOnAndStopGoesToWherePlayBegan() {
        desk.editor.play();
        desk.settle();
        put("trader", 9);
        desk.editor.open(IsleFolder.SLOOP);
        desk.set(desk.guidAt("Sloop"), "Hull.strength", "7");
        desk.save();
        desk.editor.open(HARBOUR);
        assertThat(Desk.get(desk.settle(), "tern", "Hull.strength")).isEqualTo("7");
        assertThat(Desk.get(game, "trader", "Transform.x")).isEqualTo("9");

        desk.editor.open(COVE);
        desk.editor.stop();
        assertThat(desk.settle().primary().path()).isEqualTo(HARBOUR);
        assertThat(desk.liveTab().path()).isEqualTo(HARBOUR);
    }

    @Test
    void noRewindTakesAnEditOutOfTheGame() {
        desk.editor.play();
        Checkpoints past = desk.settle().checkpoints(2);
        long mark = past.take();
        desk.set("buoy", "Transform.y", "2");
        desk.settle();

        assertThat(past.has(mark)).isFalse();
    }

    @Test
    void aTabThatIsChosenDuringAFadeIsShownAfterIt() {
        desk.editor.play();
        var unused = enter(REEF);
        desk.editor.open(COVE);
        desk.settle();
        desk.editor.followGame();

        assertThat(game.primary().path()).isEqualTo(COVE);
        assertThat(desk.liveTab().path()).isEqualTo(COVE);
    }

    @Test
    void theAuthoredValueIsWrittenOverWhatPlayMadeOfIt() {
        desk.editor.play();
        desk.settle();
        put("trader", 9);

        desk.set("trader", "Transform.x", "3");

        assertThat(Desk.get(desk.settle(), "trader", "Transform.x")).isEqualTo("3");
        assertThat(desk.liveTab().dirty()).isFalse();
    }
}
