package dev.diorama.example.rules;

import dev.diorama.scene.SceneManager;
import dev.diorama.world.Checkpoints;

/** Runs the game backwards, a frame at a time, as far as the last door. */
// docs:begin game-rewind
final class Rewind {
    private final Checkpoints past;
    private long latest = Checkpoints.NONE;

    Rewind(SceneManager scenes) {
        past = scenes.checkpoints(300);
    }

    void record() {
        latest = past.take();
    }

    void stepBack() {
        if (past.has(latest)) {
            past.restore(latest);
            long earlier = past.before(latest);
            latest = earlier == Checkpoints.NONE ? latest : earlier;
        }
    }
}
// docs:end game-rewind
