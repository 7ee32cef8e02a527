package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;

import dev.diorama.core.Time;
import dev.diorama.core.TimeRef;
import dev.diorama.profile.Profile;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Systems, time and fades. */
class FrameTest {
    private final List<Object> log = new ArrayList<>();
    private final ManualWorkers workers = new ManualWorkers();
    private GameFolder game;
    private SceneManager scenes;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("menu", entity("title", ""));
        game.scene("level", entity("door", ""));
        scenes = game.builder().workers(workers).build();
        CompletableFuture<LoadResult> load = scenes.load("menu");
        workers.runAll();
        scenes.await(load);
    }

    @Test
    void groupsRunInOrderOnTheirOwnKindOfTime() {
        GameSystem physics = (world, dt) -> log.add("physics " + dt);
        GameSystem rules = (world, dt) -> log.add("rules " + dt);
        GameSystem draw = (world, dt) -> log.add("draw " + dt);

        // docs:begin world-systems
        SystemGroup fixed = scenes.systems().group("physics").fixedStep(0.125f, 3);
        fixed.add(physics);
        scenes.systems().add(rules);
        scenes.systems().group("draw").runWhilePaused().add(draw);
        // docs:end world-systems

        TimeRef.of(scenes.world()).timeScale(0.5f);
        scenes.update(0.375f);
        assertThat(fixed.interpolation()).isEqualTo(0.5f);
        scenes.systems().setPaused(true);
        scenes.update(1);
        assertThat(log)
                .containsExactly("physics 0.125", "rules 0.1875", "draw 0.375", "draw 1.0")
                .inOrder();
        assertThat(scenes.world().get(Time.class).elapsed()).isEqualTo(0.1875);
        assertThat(scenes.world().get(Time.class).frame()).isEqualTo(2);

        scenes.systems().setPaused(false);
        log.clear();
        scenes.update(100);
        scenes.update(0);
        assertThat(log.stream().filter("physics 0.125"::equals).count()).isEqualTo(3);
    }

    @Test
    void aProfileTimesEachSystemAndCountsEachTraitUntilItIsClosed() {
        GameSystem physics = (world, dt) -> world.spawn(new Health(1));
        scenes.systems().group("fixed").fixedStep(0.125f, 3).add(physics);

        // docs:begin world-profile
        scenes.systems().add("physics", physics);
        Profile profile = scenes.systems().profile();
        scenes.update(0.25f);
        Profile.Reading reading = profile.read(); // the frames since the last reading
        profile.close();
        // docs:end world-profile

        assertThat(reading.frames()).isEqualTo(1);
        assertThat(reading.systems().stream()
                        .map(time -> time.group() + " " + time.name().replaceFirst(":\\d+$", ""))
                        .toList())
                .containsExactly("fixed " + getClass().getSimpleName() + ".java", "update physics")
                .inOrder();
        assertThat(reading.systems().get(0).worstMillis())
                .isEqualTo(reading.systems().get(0).millis());
        assertThat(reading.traits()).containsAtLeast("Health", 3, "Speed", 0);
        scenes.update(0.25f);
        assertThat(profile.read().systems()).isEmpty();
    }

    @Test
    void deferredWorkRunsWhenItsSystemEnds() {
        scenes.systems().add((world, dt) -> {
            world.defer(() -> log.add("deferred"));
            log.add("first");
        });
        scenes.systems().add((world, dt) -> log.add("second"));
        scenes.update(0);

        assertThat(log).containsExactly("first", "deferred", "second").inOrder();
    }

    private Fade fade() {
        return Fade.black()
                .lasting(1)
                .through(0x102030)
                .onStart(() -> log.add("start"))
                .onComplete(() -> log.add("complete"));
    }

    private void frames(int count) {
        for (int frame = 0; frame < count; frame++) {
            scenes.update(0.25f);
            log.add(scenes.primary() + " " + scenes.overlay().opacity());
        }
    }

    @Test
    void aFadeRampsUpHoldsWhileLoadingAndRampsDown() {
        CompletableFuture<LoadResult> done =
                scenes.switchTo("level", fade(), LoadOptions.defaults().onArrival(scene -> log.add("arrive")));
        frames(3);
        assertThat(scenes.load("menu").isCancelled()).isTrue();
        assertThat(game.takeCodes()).containsExactly("transition-in-progress");
        workers.runAll();
        frames(2);
        assertThat(done.isDone()).isFalse();
        frames(1);

        assertThat(log)
                .containsExactly(
                        "start",
                        "menu 0.5",
                        "menu 1.0",
                        "menu 1.0",
                        "arrive",
                        "level 1.0",
                        "level 0.5",
                        "complete",
                        "level 0.0")
                .inOrder();
        assertThat(done.join().scene().name()).isEqualTo("level");
        assertThat(scenes.overlay().rgb()).isEqualTo(0x102030);
    }

    @Test
    void aQuickLoadWaitsForTheScreenToBeCovered() {
        scenes.switchTo("level", fade());
        workers.runAll();
        frames(2);

        assertThat(log).containsExactly("start", "menu 0.5", "level 1.0").inOrder();
    }

    @Test
    void aFailedSwitchFadesBackToTheOldScene() {
        CompletableFuture<LoadResult> done = scenes.switchTo("nowhere", fade());
        frames(2);
        workers.runAll();
        frames(3);

        assertThat(log)
                .containsExactly("start", "menu 0.5", "menu 1.0", "menu 1.0", "menu 0.5", "menu 0.0")
                .inOrder();
        assertThat(done.isCompletedExceptionally()).isTrue();
        assertThat(scenes.overlay().isTransitioning()).isFalse();
        assertThat(game.takeCodes()).containsExactly("missing-file");
    }

    @Test
    void anUnloadFadesTooAndBlockingSkipsTheWait() {
        CompletableFuture<LoadResult> load = scenes.loadAdditive("level");
        workers.runAll();
        scenes.await(load);
        CompletableFuture<Void> done = scenes.unload("level", fade());
        frames(1);
        assertThat(scenes.isLoaded("level")).isTrue();
        scenes.await(done);

        assertThat(scenes.world().findByGuid("door")).isEqualTo(World.NONE);
        assertThat(log).containsExactly("start", "menu 0.5", "complete").inOrder();
    }
}
