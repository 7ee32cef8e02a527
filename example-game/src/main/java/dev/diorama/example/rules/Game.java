package dev.diorama.example.rules;

import dev.diorama.core.TimeRef;
import dev.diorama.example.traits.Menu;
import dev.diorama.example.traits.Player;
import dev.diorama.scene.Fade;
import dev.diorama.scene.GameSystem;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SaveGames;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SystemGroup;
import dev.diorama.world.Query;
import dev.diorama.world.Signal;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;

/** The rules put together, and what a player can ask of them. A window and a script drive it alike. */
public final class Game {
    static final Fade FADE = Fade.black().lasting(0.6f);
    private static final String FIRST_LEVEL = "cottage";
    private static final String SLOT = "quick";

    private final SceneManager scenes;
    private final SaveGames saves;
    private final Signal<String> news;
    private final Keeper keeper;
    private final Query menus;
    private final Rewind rewind;
    private boolean isRewinding;

    /** Adds the rules to a manager, and loads the first level. */
    public Game(SceneManager scenes, GameSystem physics, Path saveFolder) {
        this.scenes = scenes;
        saves = scenes.saveGames(saveFolder);
        news = new Signal<>(scenes.world());
        menus = scenes.world().query(Menu.class);
        keeper = new Keeper(scenes, news);
        rewind = new Rewind(scenes);
        View view = new View(scenes, news);

        // docs:begin game-systems
        scenes.systems().group("clock").runWhilePaused().add("clock", (world, dt) -> setClock(world));
        scenes.snapshots().afterRestore().connect(this::setClock);
        SystemGroup step = scenes.systems().group("step").fixedStep(1 / 120f, 12);
        step.add("keeper", keeper);
        step.add("shades", new Shades(keeper));
        step.add("physics", physics);
        step.add("quest", new Quest(scenes, keeper, news));
        step.add("travel", new Travel(scenes, keeper, news));
        scenes.systems().group("past").runWhilePaused().add("rewind", (world, dt) -> recordOrRewind());
        scenes.systems().group("view").runWhilePaused().add("view", view);
        // docs:end game-systems

        scenes.loadNow(FIRST_LEVEL, LoadOptions.defaults().rememberChanges());
    }

    /** The manager that the game runs in. */
    public SceneManager scenes() {
        return scenes;
    }

    /** Tells what happens, in the words that the screen shows. */
    public Signal<String> news() {
        return news;
    }

    /** Whether a fade or a menu holds the game still. */
    public boolean isStopped() {
        return scenes.overlay().isTransitioning() || menus.count() > 0;
    }

    /** By the time scale, which leaves {@code Systems.setPaused} to the editor. */
    private void setClock(World world) {
        TimeRef.of(world).timeScale(isStopped() || isRewinding ? 0 : 1);
    }

    private void recordOrRewind() {
        if (isRewinding && !isStopped()) {
            rewind.stepBack();
        } else if (!isStopped()) {
            rewind.record();
        }
    }

    /** Runs time backwards until it is told otherwise. */
    public void setRewinding(boolean isHeld) {
        isRewinding = isHeld;
    }

    /** Walks in a direction, or stands for (0, 0). */
    public void steer(float x, float y) {
        keeper.heading.set(x, y);
    }

    /** Flashes the lantern, if it is charged. */
    public void flash() {
        keeper.wantsFlash = !isStopped();
    }

    /** Opens or closes the pause menu. */
    public void togglePause() {
        // docs:begin game-pause
        if (scenes.isLoaded("menus/pause")) {
            scenes.unload("menus/pause");
        } else if (!isStopped()) {
            scenes.loadAdditive("menus/pause");
        }
        // docs:end game-pause
    }

    /** Saves in the background, unless the game is lost or between levels. */
    public CompletableFuture<?> quickSave() {
        Player player = scenes.world().find(Player.class);
        boolean worthKeeping =
                player != null && player.hearts() > 0 && !scenes.overlay().isTransitioning();
        return worthKeeping
                ? tell(saves.save(SLOT), "Saved.", "Could not save.")
                : CompletableFuture.completedFuture(null);
    }

    /** Goes back to the last save, behind a fade. */
    public CompletableFuture<?> quickLoad() {
        return tell(saves.load(SLOT, FADE), "Loaded.", "There is no save that can be loaded.");
    }

    /** Starts again, behind a fade. */
    public CompletableFuture<?> restart() {
        return scenes.switchTo(FIRST_LEVEL, FADE, LoadOptions.newGame().rememberChanges());
    }

    private CompletableFuture<?> tell(CompletableFuture<?> work, String done, String failed) {
        return work.whenComplete((result, failure) -> {
            if (failure == null) {
                news.emit(done);
            } else if (!work.isCancelled()) {
                news.emit(failed);
                // The manager logs only the failures that nobody waits for.
                Logger.getLogger("lantern").warning(failure.getMessage());
            }
        });
    }
}
