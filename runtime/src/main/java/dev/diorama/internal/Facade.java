package dev.diorama.internal;

/**
 * A public type whose workings Diorama's other packages need. They reach those through {@link Facades}, so that the type
 * itself shows only what a game calls.
 *
 * @param <T> the workings
 */
public abstract class Facade<T> {
    final T inside;

    protected Facade(T inside) {
        this.inside = inside;
    }
}
