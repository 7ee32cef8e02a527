package dev.diorama.world;

/** Why an add or a remove hook is running. {@link World#hookCause} tells. */
public enum HookCause {
    /** The game has just made the entity: spawned or instantiated it. */
    SPAWNED,
    /** The entity is a copy, with whatever its original's hooks had put under that. */
    DUPLICATED,
    /** The entity has come from a scene's file. */
    LOADED,
    /**
     * A save, a snapshot or a scene's remembered changes brought the trait back, along with whatever its hooks once
     * spawned. In a remove hook: a snapshot that is being applied lacks it.
     */
    RESTORED,
    /** An entity that was there already has gained the trait. */
    ADDED,
    /** The game has set a new value over the old. */
    REPLACED,
    /** The entity has lost the trait, and lives on. */
    REMOVED,
    /** The game has destroyed the entity or one of its ancestors. */
    DESTROYED,
    /** The entity's scene is leaving the world. */
    UNLOADED
}
