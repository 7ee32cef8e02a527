package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.saved;
import static dev.diorama.testgame.GameFolder.text;
import static dev.diorama.testgame.GameFolder.tickUntil;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.asset.AssetSource;
import dev.diorama.core.Time;
import dev.diorama.internal.Facades;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.AimView;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.ChaseView;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.RigidRef;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwapTest {
    private GameFolder game;
    private final List<Object> log = new ArrayList<>();

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene(
                "town",
                entity("guard", "'Health':{'points':1}"),
                entity(
                        "player",
                        "'Persistent':true,'Health':{'points':2},'Rigid':{},'Transform':{},'Aim':{'targetId':'guard'}"),
                entity("hat", "player", ""));
        game.scene("cave", entity("bat", "'Health':{'points':3},'Chase':{'preyId':'player'}"));
    }

    @Test
    void aQueryThatSleptThroughSwapsDoesNotTakeANewPageForItsOldOne() {
        game.scene("first", entity("a", "'Health':{}"), entity("b", ""));
        game.scene("second", entity("c", ""), entity("d", "'Health':{}"));
        SceneManager scenes = game.load("first");
        Query healthy = scenes.world().query(Health.class);
        long a = healthy.first();

        scenes.loadNow("cave");
        scenes.loadNow("second");

        assertThat((int) scenes.world().findByGuid("c")).isEqualTo((int) a);
        assertThat(healthy.toArray()).asList().containsExactly(scenes.world().findByGuid("d"));
    }

    @Test
    void aRefThatIsKeptAcrossASwapWorksOnlyIfItsEntityWasCarried() {
        SceneManager scenes = game.load("cave");
        World world = scenes.world();
        HealthRef inDroppedPage = HealthRef.of(world, world.findByGuid("bat"));
        scenes.loadNow("town");
        HealthRef inSharedPage = HealthRef.of(world, world.findByGuid("guard"));
        HealthRef carried = HealthRef.of(world, world.findByGuid("player"));
        assertThrows(IllegalStateException.class, () -> inDroppedPage.points(9));

        scenes.loadNow("cave");

        assertThrows(IllegalStateException.class, inDroppedPage::points);
        assertThrows(IllegalStateException.class, inSharedPage::points);
        assertThat(carried.points()).isEqualTo(2);
    }

    @Test
    void noSystemSeesAHalfBuiltScene() {
        game.scene(
                "big",
                IntStream.range(0, 3000)
                        .mapToObj(at -> entity("e" + at, "'Aim':{'targetId':'e" + (2999 - at) + "'}"))
                        .toArray(String[]::new));
        Semaphore frames = new Semaphore(0);
        AssetSource folder = AssetSource.folder(game.root);
        SceneManager scenes = game.builder(path -> new FilterInputStream(folder.open(path)) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        frames.drainPermits();
                        frames.acquireUninterruptibly();
                        return super.read(buffer, offset, Math.min(length, 4096));
                    }
                })
                .build();
        Query aims = scenes.world().query(Aim.class);
        List<Integer> bound = new ArrayList<>();
        scenes.systems().add((world, dt) -> {
            bound.add((int) Arrays.stream(aims.toArray())
                    .filter(each -> world.isAlive(AimView.of(world, each).targetId()))
                    .count());
            assertThat(aims.count()).isAnyOf(0, 3000);
            frames.release();
        });
        tickUntil(scenes, scenes.load("big")::isDone);

        assertThat(bound.size()).isGreaterThan(30);
        assertThat(new HashSet<>(bound)).containsExactly(0, 3000);
    }

    @Test
    void persistentSubtreesKeepTheirHandlesStateAndObjects() {
        SceneManager scenes = game.load("town");
        World world = scenes.world();
        Query living = world.query(Health.class);
        long player = world.findByGuid("player");
        long hat = world.findByGuid("hat");
        long guard = world.findByGuid("guard");
        world.onRemove(Health.class, (entity, old) -> log.add("removed " + old.points()));
        world.onAdd(
                Chase.class,
                entity -> log.add(
                        "chases " + world.guid(ChaseView.of(world, entity).preyId())));

        CompletableFuture<LoadResult> load = scenes.load("cave");
        RigidRef.of(world, player).body("set during the load");
        tickUntil(scenes, load::isDone);

        assertThat(scenes.world()).isSameInstanceAs(world);
        assertThat(log).containsExactly("removed 1", "chases player").inOrder();
        assertThat(world.findByGuid("player")).isEqualTo(player);
        assertThat(scenes.graph().parent(hat)).isEqualTo(player);
        assertThat(world.get(player, Rigid.class).body()).isEqualTo("set during the load");
        assertThat(world.isAlive(guard)).isFalse();
        assertThat(living.count()).isEqualTo(2);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void aCarriedEntityBelongsToItsOwnSceneAndShadowsItsEntryThere() {
        SceneManager scenes = game.load("town");
        World world = scenes.world();
        long player = world.findByGuid("player");
        HealthRef.of(world, player).points(50);
        scenes.loadNow("cave");

        assertThat(saved(scenes).findValuesAsText("guid")).containsExactly("bat");
        assertThat(world.isWaiting(world.get(player, Aim.class).targetId())).isTrue();
        assertThat(scenes.sceneOf(player).name()).isEqualTo("town");

        scenes.loadNow("town");
        assertThat(world.get(player, Aim.class).targetId()).isEqualTo(world.findByGuid("guard"));
        assertThat(saved(scenes).findValuesAsText("guid"))
                .containsExactly("guard", "player", "hat")
                .inOrder();
        assertThat(saved(scenes).findValuesAsText("points"))
                .containsExactly("1", "50")
                .inOrder();

        scenes.loadNow("town", LoadSettings.set(LoadOptions.defaults(), rules -> rules.rereadsPersistent = true));
        assertThat(world.get(world.findByGuid("player"), Health.class).points()).isEqualTo(2);
    }

    @Test
    void anotherLevelsCopyOfThePlayerIsShadowedButStaysInItsFile() {
        game.scene(
                "arena",
                entity("player", "'Persistent':true,'Health':{'points':77}"),
                entity("foe", "'Aim':{'targetId':'player'}"));
        String cold = text(game.load("arena"));
        SceneManager scenes = game.load("town");
        long player = scenes.world().findByGuid("player");
        scenes.loadNow("arena");

        assertThat(scenes.world()
                        .get(scenes.world().findByGuid("foe"), Aim.class)
                        .targetId())
                .isEqualTo(player);
        assertThat(text(scenes)).isEqualTo(cold);
        assertThat(game.problems).isEmpty();
    }

    @Test
    void onlyRootsCanBePersistentAndOnesMadeInCodeCarryToo() {
        SceneManager scenes = game.load("town");
        long pet = scenes.world().spawn(new Health(9));
        String guid = scenes.markPersistent(pet);
        scenes.save();
        assertThrows(
                IllegalArgumentException.class,
                () -> scenes.markPersistent(scenes.world().findByGuid("hat")));
        scenes.loadNow("cave");
        scenes.loadNow("town");

        assertThat(scenes.world().findByGuid(guid)).isEqualTo(pet);
        assertThat(scenes.world().query(Health.class).count()).isEqualTo(3);
        scenes.loadNow("cave", LoadOptions.newGame());
        assertThat(scenes.world().isAlive(pet)).isFalse();
    }

    @Test
    void aSecondLoadCancelsAndReplacesTheFirst() {
        ManualWorkers workers = new ManualWorkers();
        SceneManager scenes = game.builder().workers(workers).build();
        scenes.loaded().connect(scene -> log.add(scene.name()));
        CompletableFuture<LoadResult> first = scenes.load("cave");
        workers.runAll();
        CompletableFuture<LoadResult> second =
                scenes.load("town", LoadOptions.defaults().onProgress((done, all) -> log.add(done + "/" + all)));
        workers.runAll();
        scenes.update(0);

        assertThat(first.isCancelled()).isTrue();
        assertThat(second.join().scene().name()).isEqualTo("town");
        assertThat(log).containsExactly("1/1", "town").inOrder();
    }

    @Test
    void aFailureThatNobodyWaitsForIsReported() {
        SceneManager scenes = game.load("town");
        String before = text(scenes);
        tickUntil(scenes, scenes.load("nowhere")::isDone);

        assertThat(game.takeCodes()).containsExactly("missing-file");
        assertThrows(ProblemException.class, () -> scenes.loadNow("../outside.json"));
        assertThat(game.problems).isEmpty();
        assertThat(text(scenes)).isEqualTo(before);
    }

    @Test
    void whateverAGamesOwnSourceThrowsBecomesAFindingThatNamesTheFile() {
        SceneManager scenes = game.builder(path -> {
                    throw new IllegalStateException("File not found");
                })
                .build();

        assertThat(assertThrows(ProblemException.class, () -> scenes.loadNow("town")))
                .hasMessageThat()
                .containsMatch("^scenes/town.scene.json: unreadable-file: .*File not found");
    }

    @Test
    void theStepsOfASwapComeInOrderAndAThrowingListenerStopsNone() {
        SceneManager scenes = game.load("town");
        World world = scenes.world();
        scenes.swapped().connect(swap -> {
            throw new IllegalStateException("faulty");
        });
        scenes.beforeSwap()
                .connect(staging ->
                        log.add("staged " + staging.query(Health.class).count() + ", live " + scenes.primary()));
        scenes.unloading().connect(scene -> log.add("unloading " + scene + " " + scene.roots().length));
        world.onRemove(Health.class, (entity, old) -> log.add("remove"));
        world.onAdd(Health.class, entity -> log.add("add in " + scenes.loadedScenes()));
        scenes.swapped().connect(swap -> log.add(swap.before() + " to " + swap.after()));
        scenes.onEnter("cave", scene -> log.add("enter"));
        scenes.loadNow("cave", LoadOptions.defaults().onArrival(scene -> log.add("arrive")));

        assertThat(log)
                .containsExactly(
                        "staged 1, live town",
                        "unloading town 3",
                        "remove",
                        "add in [cave]",
                        "[town] to [cave]",
                        "enter",
                        "arrive")
                .inOrder();
        assertThat(game.takeCodes()).containsExactly("listener-failed");
    }

    @Test
    void unloadAllLeavesNothingAndReleasesEverything() {
        SceneManager scenes = game.load("town");
        scenes.world().onRemove(Health.class, (entity, old) -> log.add(old.points()));
        scenes.unloadAll();

        assertThat(log).containsExactly(1, 2);
        assertThat(scenes.world().size()).isEqualTo(0);
        assertThat(scenes.primary()).isNull();
        scenes.update(1);
        assertThat(scenes.world().get(Time.class).elapsed()).isEqualTo(1.0);
    }

    @Test
    void aBlockingLoadInsideASystemIsRefused() {
        SceneManager scenes = game.load("town");
        scenes.systems().add((world, dt) -> scenes.loadNow("cave"));

        assertThrows(IllegalStateException.class, () -> scenes.update(0));
        assertThat(scenes.isLoading()).isFalse();
    }

    @Test
    void tenThousandSwapsLeaveNoMoreBehindThanAHundred() {
        SceneManager scenes = game.builder().workers(Runnable::run).build();
        long[] heap = new long[2];
        int[] slots = new int[2];
        for (int swap = 1; swap <= 10_000; swap++) {
            scenes.loadNow(swap % 2 == 1 ? "town" : "cave");
            scenes.world().spawn(new Aim(scenes.world().findByGuid("player"), 0));
            if (swap == 100 || swap == 10_000) {
                System.gc();
                heap[swap / 10_000] = Runtime.getRuntime().totalMemory()
                        - Runtime.getRuntime().freeMemory();
                slots[swap / 10_000] = Facades.inside(scenes.world()).slotCapacity();
            }
        }

        assertThat(slots[1]).isAtMost(slots[0]);
        // The margin is for the JVM's own bookkeeping: 50 bytes kept per swap would exceed it.
        assertThat(heap[1]).isAtMost(heap[0] + 400_000);
    }
}
