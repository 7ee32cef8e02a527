package dev.diorama.tools.live;

import java.util.Set;

/** What an editor holds that a reload or a mutation would discard. Every method runs on the game thread. */
public interface Editing extends AutoCloseable {
    /** Whether the world holds the authored state, or one that stopping will throw away. */
    enum PlayState {
        /** The authored state. */
        STOPPED,
        /** Running. */
        PLAYING,
        /** Halted in the middle of playing. */
        PAUSED
    }

    /** Until this is {@code STOPPED}, mutations are refused and scenes wait to be reloaded. */
    default PlayState playState() {
        return PlayState.STOPPED;
    }

    /** The project-relative paths of the scenes with unsaved edits, loaded or not. */
    default Set<String> unsavedScenes() {
        return Set.of();
    }

    /** Hears of files that something other than this game has changed or deleted, before any reload. */
    default void filesChanged(Set<String> paths) {}

    /** Runs when the server stops, on the thread that stops it. */
    @Override
    default void close() {}
}
