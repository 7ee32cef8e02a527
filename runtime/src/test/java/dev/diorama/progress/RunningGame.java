package dev.diorama.progress;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.Time;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SaveGames;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.GameFolder;
import dev.diorama.trait.MigrationStep;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A game that a test can quit and start again. */
abstract class RunningGame {
    static final LoadOptions REMEMBER = LoadOptions.defaults().rememberChanges();

    GameFolder game;
    SceneManager scenes;
    World world;
    SceneGraph graph;
    SaveGames saves;

    @BeforeEach
    void install(@TempDir Path folder) {
        game = new GameFolder(folder);
        restart();
    }

    void restart(MigrationStep... steps) {
        if (scenes != null) {
            scenes.close();
        }
        scenes = game.builder().migrations(steps).build();
        world = scenes.world();
        graph = scenes.graph();
        saves = scenes.saveGames(game.root.resolve("saves"));
    }

    void save() {
        scenes.await(saves.save("slot"));
    }

    /** Starts again, and continues from the slot. */
    LoadResult resume() {
        restart();
        return scenes.await(saves.load("slot"));
    }

    Scene add(String scene, LoadOptions options) {
        return scenes.await(scenes.loadAdditive(scene, options)).scene();
    }

    void unload(String scene) {
        scenes.await(scenes.unload(scene));
    }

    long the(String guid) {
        long entity = world.findByGuid(guid);
        assertWithMessage(guid + " is there").that(world.isAlive(entity)).isTrue();
        return entity;
    }

    /** The guids of all but the clock. */
    List<String> present() {
        return Arrays.stream(world.query(Filter.all().none(Time.class).includingInactive())
                        .toArray())
                .mapToObj(world::guid)
                .toList();
    }

    long aimOf(String guid) {
        return world.get(the(guid), Aim.class).targetId();
    }

    void moveFile(String scene, String newName) throws IOException {
        Files.move(
                game.root.resolve("scenes/" + scene + ".scene.json"),
                game.root.resolve("scenes/" + newName + ".scene.json"));
    }

    static List<String> codes(LoadResult result) {
        return result.warnings().stream().map(Problem::code).toList();
    }

    String refusalOf(CompletableFuture<?> future) {
        return assertThrows(ProblemException.class, () -> scenes.await(future))
                .problem()
                .code();
    }
}
