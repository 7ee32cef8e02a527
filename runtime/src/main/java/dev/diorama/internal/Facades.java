package dev.diorama.internal;

/** The way behind a {@link Facade}. It is a class of its own because a facade would inherit a static method. */
public final class Facades {
    private Facades() {}

    /** A world's storage, a scene's document, a manager's project or a load's options for tools. */
    public static <T> T inside(Facade<T> facade) {
        return facade.inside;
    }
}
