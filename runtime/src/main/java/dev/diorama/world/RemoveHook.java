package dev.diorama.world;

/**
 * Sees a trait's value as an entity loses it.
 *
 * @param <T> the trait
 */
@FunctionalInterface
public interface RemoveHook<T> {
    /** The entity is still alive, and on destruction still has its other traits. */
    void removed(long entity, T old);
}
