package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What a world knows of its checkpoints. */
public final class History {
    /** State outside the storage that goes back with it. */
    public interface Part {
        /** Runs first, and may still change the world. */
        default void prepare() {}

        void take();

        /** Runs before the add hooks. */
        void restore();

        /** Runs after them. */
        default void restored() {}
    }

    /** Each gives one more part for a place in a ring. */
    public final List<Supplier<Part>> parts = new ArrayList<>();

    /** Each empties one ring. */
    public final List<Runnable> rings = new ArrayList<>();

    /** Tells a cache that goes by change marks to start again. */
    public long restores;

    public long lastMark;

    private final Storage storage;

    public History(Storage storage) {
        this.storage = storage;
    }

    public boolean isKept() {
        return !rings.isEmpty();
    }

    /** A scene has come or gone, and no copy of pages can undo that. */
    public void forget() {
        for (int at = 0; at < rings.size(); at++) {
            rings.get(at).run();
        }
        storage.reclaimer.forgetHistory();
    }
}
