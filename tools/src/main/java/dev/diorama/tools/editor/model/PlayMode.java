package dev.diorama.tools.editor.model;

/** What the game is doing. */
public enum PlayMode {
    /** Its systems stand still, and it shows the authored state. */
    STOPPED,
    /** Its systems run. */
    PLAYING,
    /** Its systems stand still, in the state that play has reached. */
    PAUSED
}
