package dev.diorama.tools.editor.model;

import dev.diorama.tools.live.Editing.PlayState;
import org.jspecify.annotations.Nullable;

/** Which tab the game shows, and whether it plays. The tab follows the game through doors, and comes back with Stop. */
final class LiveTab {
    Document document;

    /** The tab whose level the game has: the live one, or while that is a prefab's the one before it. */
    Document shown;

    PlayState mode;

    private final Tabs tabs;
    private final GameLink game;

    /** The tab that Stop goes back to, while the editor's own play is under way. */
    private @Nullable Document playedFrom;

    /** A tab that was opened only to follow the game, and closes again unless it is used. */
    private @Nullable Document followed;

    LiveTab(Tabs tabs, GameLink game, Document document, PlayState mode) {
        this.tabs = tabs;
        this.game = game;
        this.document = document;
        this.shown = document;
        this.mode = mode;
    }

    /** Whether the editor began the play that is under way. */
    boolean isTesting() {
        return playedFrom != null;
    }

    /** Takes the tab that the user has chosen, which the workspace shows by now. True if the game is to load it. */
    boolean choose(Document chosen) {
        followed = null;
        document = chosen;
        boolean isOtherLevel = chosen != shown && !chosen.own.isStage();
        shown = isOtherLevel ? chosen : shown;
        return isOtherLevel;
    }

    /** Notes that a tab has closed, whose edits the game may have been shown. */
    void closed(Document other, boolean wasDirty) {
        if (other == playedFrom || (wasDirty && mode != PlayState.STOPPED)) {
            game.outdatePlayStart();
        }
    }

    void play() {
        if (mode == PlayState.STOPPED) {
            playedFrom = shown;
            game.play();
        } else {
            game.setPaused(false);
        }
        mode = PlayState.PLAYING;
    }

    void pause() {
        if (mode == PlayState.PLAYING) {
            game.setPaused(true);
            mode = PlayState.PAUSED;
        }
    }

    void stop() {
        if (mode != PlayState.STOPPED) {
            shown = playedFrom != null && tabs.all.contains(playedFrom) ? playedFrom : shown;
            document = document.own.isStage() ? document : tabs.show(shown);
            playedFrom = null;
            mode = PlayState.STOPPED;
            game.stop(shown.own.path);
            closeFollowed();
        }
    }

    /** Goes to the level that the game has entered by itself, and gives whether it has. */
    boolean followGame() {
        // Whoever is editing a prefab stays there.
        String entered = document.own.isStage() ? null : game.takeEntered();
        if (entered == null) {
            return false;
        }
        boolean wasOpen = tabs.at(entered) != null;
        if (document.own.untitled && document.history.isEmpty() && tabs.all.size() == 1) {
            followed = document;
        }
        document = tabs.openOrNew(entered);
        shown = document;
        closeFollowed();
        followed = wasOpen ? followed : document;
        return true;
    }

    private void closeFollowed() {
        Document idle = followed;
        if (idle != null && idle != document) {
            if (idle.history.isEmpty()
                    && idle != playedFrom
                    && idle != shown
                    && tabs.all.contains(idle)
                    && tabs.losesNothing(idle)) {
                tabs.close(idle, false);
            }
            followed = null;
        }
    }
}
