package dev.diorama.world;

/** Sees an entity become active or inactive, by its own switch, an ancestor's, or its scene's sleep. */
@FunctionalInterface
public interface ActivationHook {
    /** Runs after the whole subtree has changed. */
    void changed(long entity, boolean active);
}
