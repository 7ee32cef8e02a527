package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.row;
import static dev.diorama.testgame.GameFolder.tickUntil;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Transform;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.ManualWorkers;
import dev.diorama.testgame.Rigid;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game may do from its hooks and listeners, and in what order its requests take effect. */
class ReentrancyTest {
    private final List<Object> log = new ArrayList<>();
    private GameFolder game;
    private SceneManager scenes;
    private World world;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = new GameFolder(folder);
        game.scene("boot", entity("logo", "'Health':{}"));
        game.scene("level", entity("door", "'Odd':{}"));
        game.scene("hud", entity("bar", ""));
        game.prefab(
                "lamp",
                row(1, 0, "lamp", "'Transform':{}"),
                "{'localId':2,'traits':{'EntityAttributes':{'parentId':1,'isActive':false},'Health':{}}}");
        scenes = game.builder().workers(Runnable::run).build();
        world = scenes.world();
    }

    @Test
    void noThrowFromAHookOrTheProblemListenerStopsASwap() {
        SceneManager strict = game.builder()
                .problems(problem -> {
                    throw new IllegalStateException("no warnings allowed");
                })
                .build();
        strict.loadNow("boot");
        strict.world().onRemove(Health.class, (entity, old) -> {
            throw new AssertionError("not a RuntimeException");
        });
        var switched = strict.switchTo("level", Fade.black());

        assertThrows(AssertionError.class, () -> strict.await(switched));
        assertThat(strict.loadedScenes().toString()).isEqualTo("[level]");
        strict.await(switched);
        assertThat(strict.overlay().opacity()).isEqualTo(0f);
    }

    @Test
    void anAddHookMaySetItsOwnTrait() {
        world.onAdd(Rigid.class, entity -> world.set(entity, new Rigid(1, "body")));
        world.onAdd(
                Rigid.class,
                entity -> log.add("add " + world.get(entity, Rigid.class).body()));
        world.onRemove(Rigid.class, (entity, old) -> log.add("remove " + old.body()));
        world.destroy(world.spawn(new Rigid(1, null)));

        assertThat(log).containsExactly("add body", "remove body").inOrder();
    }

    @Test
    void aBootSceneMayLoadTheNextOneAsItEnters() {
        scenes.onEnter("boot", scene -> scenes.load("level"));

        assertThat(scenes.loadNow("boot").scene().name()).isEqualTo("boot");
        tickUntil(scenes, () -> scenes.isLoaded("level"));
    }

    @Test
    void anAdditiveSceneAskedForAfterALevelJoinsThatLevel() {
        for (String level : List.of("boot", "level")) {
            scenes.load(level);
            scenes.await(scenes.loadAdditive("hud"));
            assertThat(scenes.loadedScenes().toString()).isEqualTo("[" + level + ", hud]");
        }
    }

    @Test
    void makingAnInstanceRunsNoActivationOrRemoveHook() {
        world.onActivation(Health.class, (entity, active) -> log.add(active));
        world.onRemove(Transform.class, (entity, old) -> log.add(old));
        scenes.await(scenes.prefabs().instantiate("lamp", Placement.at(Transform.at(1, 0, 0))));

        assertThat(log).isEmpty();
    }

    @Test
    void deferredWorkRunsBeforeASwapAndBeforeClosing() {
        scenes.loadNow("boot");
        long logo = world.findByGuid("logo");
        scenes.load("boot");
        world.defer(() -> log.add(world.isAlive(logo)));
        scenes.update(0);
        world.onRemove(Health.class, (entity, old) -> world.defer(() -> log.add("freed")));
        scenes.close();

        assertThat(log).containsExactly(true, "freed").inOrder();
    }

    @Test
    void backgroundWorkKeepsTheOrderThatItWasAskedIn() {
        ManualWorkers workers = new ManualWorkers();
        SceneManager slow = game.builder().workers(workers).build();
        SaveGames saves = slow.saveGames(game.root.resolve("saves"));
        CompletableFuture<Long> lamp = slow.prefabs().instantiate("lamp", Placement.asAuthored());
        saves.save("once");
        CompletableFuture<LoadResult> load = saves.load("once");
        saves.delete("once");
        workers.runAll();
        slow.await(load);
        tickUntil(slow, lamp::isDone);

        assertThat(load.isCompletedExceptionally()).isFalse();
        CompletableFuture<LoadResult> next = slow.load("level");
        workers.runOne();
        CompletableFuture<Long> late = slow.prefabs().instantiate("lamp", Placement.asAuthored());
        slow.await(next);
        workers.runAll();
        tickUntil(slow, late::isDone);
        assertThat(late.isCancelled()).isTrue();
    }
}
