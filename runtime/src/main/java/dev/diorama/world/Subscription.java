package dev.diorama.world;

/** A hook, listener or system that is registered until it is cancelled. */
@FunctionalInterface
public interface Subscription {
    /** Unregisters. Doing so again does nothing. */
    void cancel();
}
