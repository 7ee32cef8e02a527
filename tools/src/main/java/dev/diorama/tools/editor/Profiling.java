package dev.diorama.tools.editor;

import dev.diorama.profile.Profile;
import dev.diorama.scene.SceneManager;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a profile of the game open for as long as a page keeps asking for readings. */
final class Profiling {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final SceneManager game;

    /** It belongs to the game thread, as does the time. */
    private @Nullable Profile profile;

    private long lastAsked;

    Profiling(SceneManager game) {
        this.game = game;
    }

    /** On the game thread. */
    Profile.Reading read() {
        lastAsked = System.nanoTime();
        if (profile == null) {
            profile = game.systems().profile();
        }
        return profile.read();
    }

    /** On any thread. */
    void stop(boolean onlyIfIdle) {
        game.post(() -> {
            if (profile != null && (!onlyIfIdle || System.nanoTime() - lastAsked > PATIENCE_NANOS)) {
                profile.close();
                profile = null;
            }
        });
    }
}
