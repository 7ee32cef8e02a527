package dev.diorama.scene;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One loaded scene. It stays the same object for as long as swaps keep it, whatever role it has. Only a
 * {@link SceneManager} makes them.
 */
public interface Scene {
    /** Why a scene is in the world. */
    enum Role {
        /** The level, which owns the entities that code makes. */
        PRIMARY,
        /** Named, directly or not, by the primary's {@code baseScene}. It lives on through swaps that share it. */
        BASE,
        /** Listed in another scene's {@code subscenes}, and comes and goes with it. */
        SUBSCENE,
        /** Loaded on top of the others, and the only kind that can be unloaded alone. */
        ADDITIVE
    }

    /** What a scene is doing. */
    enum State {
        /** Not in the world. */
        UNLOADED,
        /** In the world and running. */
        ACTIVE,
        /** Its own systems do not run. Its entities stay active, so they are still drawn. */
        PAUSED,
        /** Its systems do not run and its entities are inactive. */
        SLEEPING
    }

    /** The scene's id. */
    String guid();

    /** The path under {@code scenes/} without its extension, such as {@code levels/boss}. */
    String name();

    /** The file's path in the project. */
    String path();

    /** Why the scene is in the world. */
    Role role();

    /** What the scene is doing. */
    State state();

    /** The guid that the file names as its base; empty if none. */
    String baseScene();

    /** The file's {@code createdAt}; empty if it has none. */
    String createdAt();

    /** The format version that the file had. Below the current one, it was migrated and is worth saving again. */
    int fileVersion();

    /** Whether it came from a snapshot, a save or remembered changes, and so holds what was spawned in it before. */
    boolean wasRestored();

    /** For a subscene, the scene that lists it. */
    @Nullable
    Scene host();

    /** Whether it, or a subscene above it, is locked. Editors refuse to change it; the game may. */
    boolean isLocked();

    /** Whether this additive scene lives on through swaps. */
    boolean isPersistent();

    /** Lets this additive scene live on through swaps. */
    void setPersistent(boolean keep);

    /** Whether its state is kept in memory when it unloads, to be loaded instead of its file. */
    boolean remembersChanges();

    /** Keeps its state in memory when it unloads, so that a collected coin stays collected. */
    void setRemembersChanges(boolean remember);

    /** Stops the scene's own systems. */
    void pause();

    /** Ends a pause. */
    void resume();

    /** Stops the scene's systems and makes its entities inactive, which runs activation hooks. */
    void sleep();

    /** Ends a sleep. Each entity is as active as it was before. */
    void wake();

    /** The scene's entities that have no parent, in file order. */
    long[] roots();

    /** Makes an entity that belongs to this scene, and initialises it before any add hook runs. */
    long spawn(LongConsumer initialiser);
}
