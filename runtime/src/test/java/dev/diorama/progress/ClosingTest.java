package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.row;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Time;
import dev.diorama.core.TimeRef;
import dev.diorama.scene.Fade;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.Placement;
import dev.diorama.scene.SaveGames;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosingTest extends RunningGame {
    @Test
    void everyHookRunsAndEveryFutureEndsWhateverThrows() {
        game.scene("town", entity("smith", "'Health':{'points':1}"));
        game.prefab("lamp", row(1, 0, "lamp", ""));
        ManualWorkers workers = new ManualWorkers();
        SceneManager stuck = game.builder().workers(workers).build();
        World its = stuck.world();
        CompletableFuture<LoadResult> first = stuck.load("town");
        workers.runAll();
        stuck.await(first);
        List<Integer> removed = new ArrayList<>();
        List<CompletableFuture<?>> futures = new ArrayList<>(List.of(
                stuck.prefabs().load("lamp"),
                stuck.prefabs().instantiate("lamp", Placement.asAuthored()),
                stuck.loadAdditive("elsewhere"),
                stuck.switchTo("town", Fade.black()),
                stuck.saveGames(game.root.resolve("saves")).save("slot")));
        Runnable bug = () -> {
            throw new AssertionError("a bug in the game");
        };
        its.onRemove(Health.class, (entity, old) -> {
            removed.add(old.points());
            its.defer(bug);
            futures.add(stuck.unload("town-" + old.points()));
            if (old.points() == 1) {
                its.spawn(new Health(2));
            }
            bug.run();
        });
        its.defer(bug);
        stuck.post(bug);

        assertThat(assertThrows(AssertionError.class, stuck::close))
                .hasMessageThat()
                .isEqualTo("a bug in the game");

        assertThat(removed).containsExactly(1, 2).inOrder();
        assertThat(futures.stream().filter(future -> !future.isDone()).toList()).isEmpty();
        assertThat(its.size()).isEqualTo(0);
    }

    @Test
    void aSaveThatDeferredWorkAsksForIsStillWritten() {
        game.scene("town", entity("smith", ""));
        scenes.loadNow("town");
        SaveGames last = saves;
        world.defer(() -> last.save("slot"));

        resume();
        assertThat(present()).containsExactly("smith");
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MAX_VALUE})
    void aTimeScaleThatGivesNoFiniteTimeStopsTheClockAndPoisonsNothing(float scale) {
        List<Float> steps = new ArrayList<>();
        scenes.systems().group("physics").fixedStep(0.5f, 9).add((each, dt) -> steps.add(dt));
        scenes.update(0.25f);
        TimeRef.of(world).timeScale(scale);
        scenes.update(2);
        scenes.update(2);
        TimeRef.of(world).timeScale(1);
        scenes.update(0.75f);

        assertThat(steps).containsExactly(0.5f, 0.5f);
        assertThat(world.get(Time.class).elapsed()).isEqualTo(1.0);
        assertThat(world.get(Time.class).smoothedElapsed()).isFinite();
        assertThat(game.takeCodes()).containsExactly("bad-time-scale");
    }
}
