package dev.diorama.playthrough;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.scene.Cell;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SaveSlot;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.StreamingRules;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The game on a player's machine: it can be quit, updated and started again, and can save from any callback. */
final class Install implements AutoCloseable {
    /** Where the game asks for its save. */
    enum Callback {
        ADD_HOOK,
        REMOVE_HOOK,
        ACTIVATION_HOOK,
        DESTROYED,
        BEFORE_SWAP,
        UNLOADING,
        SWAPPED,
        LOADED,
        ARRIVAL,
        AFTER_RESTORE,
        SYSTEM
    }

    final GameFolder game;

    /** The entities whose add hook has run, and whose remove hook has not. */
    final Set<Long> bodies = new HashSet<>();

    SceneManager scenes;
    World world;
    Prefab knight;

    /** The cell that is streamed in, if any. */
    String near = "";

    private int release;
    private Callback armed;
    private CompletableFuture<SaveSlot> saving;

    Install(Path folder) {
        game = new GameFolder(folder);
        Realm.write(game, this::nameOf);
        start();
    }

    String nameOf(String scene) {
        return release == 0 ? scene : "v" + release + "/" + scene;
    }

    private void start() {
        scenes = game.builder().workers(Runnable::run).build();
        world = scenes.world();
        world.onAdd(Health.class, entity -> {
            assertThat(bodies.add(entity)).isTrue();
            reach(Callback.ADD_HOOK);
        });
        world.onRemove(Health.class, (entity, old) -> {
            assertThat(bodies.remove(entity)).isTrue();
            reach(Callback.REMOVE_HOOK);
        });
        world.onActivation(Health.class, (entity, active) -> reach(Callback.ACTIVATION_HOOK));
        world.destroyed().connect(entity -> reach(Callback.DESTROYED));
        scenes.beforeSwap().connect(staging -> reach(Callback.BEFORE_SWAP));
        scenes.unloading().connect(scene -> reach(Callback.UNLOADING));
        scenes.swapped().connect(swap -> reach(Callback.SWAPPED));
        scenes.snapshots().afterRestore().connect(restored -> reach(Callback.AFTER_RESTORE));
        scenes.systems().add((each, dt) -> reach(Callback.SYSTEM));
        scenes.loaded().connect(scene -> {
            reach(Callback.LOADED);
            scene.setRemembersChanges(!Realm.FORGETFUL.contains(scene.guid().replace("-id", "")));
        });
        scenes.streaming().configure(new StreamingRules(1, 1));
        Realm.CELLS.forEach(cell ->
                scenes.streaming().register(new Cell(nameOf(cell), 10 * Realm.CELLS.indexOf(cell), 0, 1)));
        knight = scenes.await(scenes.prefabs().load("knight"));
    }

    void enter(String level) {
        scenes.loadNow(nameOf(level), LoadOptions.defaults().onArrival(scene -> reach(Callback.ARRIVAL)));
    }

    /** Runs frames until streaming has nothing left to do. */
    void runFrames() {
        scenes.streaming().setFocus(10 * Realm.CELLS.indexOf(near), 0);
        scenes.update(0);
        scenes.update(0);
    }

    /** Saves the next time that a callback runs. */
    void saveIn(Callback callback) {
        armed = callback;
    }

    private void reach(Callback callback) {
        if (armed == callback) {
            armed = null;
            saving = scenes.saveGames(game.root.resolve("saves")).save("auto");
        }
    }

    /** Quits, after saving unless a callback has, and continues in a new run. An update moves every scene's file. */
    void restart(boolean updated) throws IOException {
        if (armed != null) {
            reach(armed);
        }
        close();
        saving.join();
        if (updated) {
            for (String scene : Realm.SCENES) {
                Files.delete(game.root.resolve("scenes/" + nameOf(scene) + ".scene.json"));
            }
            game.write(
                    "scenes/" + nameOf("cave") + ".scene.json",
                    "{'id':'new" + release + "','version':12,'entities':[]}");
            release++;
            Realm.write(game, this::nameOf);
        }
        start();
        scenes.await(scenes.saveGames(game.root.resolve("saves")).load("auto"));
        runFrames();
    }

    @Override
    public void close() {
        scenes.close();
        assertThat(bodies).isEmpty();
    }
}
