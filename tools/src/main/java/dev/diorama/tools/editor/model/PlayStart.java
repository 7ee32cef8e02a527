package dev.diorama.tools.editor.model;

import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.scene.Snapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The game as play began, with what it had spawned for itself. It belongs to the game thread. */
final class PlayStart {
    /** Each does an edit again that was made since. */
    final List<Runnable> edits = new ArrayList<>();

    /** Whether the scenes have since changed in a way that those do not tell. */
    boolean isOutdated;

    private final SceneManager game;
    private final Snapshot snapshot;
    private final List<Scene> scenes;

    PlayStart(SceneManager game) {
        this.game = game;
        this.snapshot = game.snapshots().take();
        this.scenes = game.loadedScenes();
    }

    /** In place where it can, which keeps handles and runtime-only fields, and otherwise as a save is loaded. */
    CompletableFuture<?> restore() {
        if (!fits()) {
            return game.snapshots()
                    .load(snapshot, Snapshots.Lifecycle.STAY_PAUSED)
                    .thenRunAsync(() -> edits.forEach(Runnable::run), game::post);
        }
        game.snapshots().apply(snapshot);
        edits.forEach(Runnable::run);
        return CompletableFuture.allOf(game.loadedScenes().stream()
                .filter(scene -> scene.role() == Scene.Role.ADDITIVE && !scenes.contains(scene))
                .map(scene -> game.unload(scene.path()))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Whether the game still has all its scenes, and besides them only ones that can be unloaded. */
    private boolean fits() {
        return !game.isLoading()
                && game.loadedScenes().containsAll(scenes)
                && game.loadedScenes().stream().allMatch(scene -> scenes.contains(scene) || isAdditive(scene));
    }

    private static boolean isAdditive(Scene scene) {
        return scene.host() == null ? scene.role() == Scene.Role.ADDITIVE : isAdditive(scene.host());
    }
}
