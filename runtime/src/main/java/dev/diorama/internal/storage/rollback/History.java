package dev.diorama.internal.storage.rollback;

import dev.diorama.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a world knows of its checkpoints. */
public final class History {
    /** State outside the storage that goes back with it. */
    public interface Part {
        /** Runs first, and may still change the world. */
        default void prepare() {}

        void take();

        /** Runs before the remove hooks. */
        default void beforeRestore() {}

        /** Runs before the add hooks. */
        default void restore() {}

        /** Runs after them. */
        default void restored() {}
    }

    /** Each gives one more part for a place in a ring. */
    public final List<Supplier<Part>> parts = new ArrayList<>();

    /** Each empties one ring. */
    public final List<Runnable> rings = new ArrayList<>();

    /** The places of all rings. */
    public final List<WorldImage> images = new ArrayList<>();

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

    /** Null if no ring has that state any more. */
    @Nullable
    WorldImage imageOf(long mark) {
        for (int at = 0; at < images.size(); at++) {
            if (images.get(at).mark == mark) {
                return images.get(at);
            }
        }
        return null;
    }

    /** The world has gone to the state of an image, so every other may now part from it sooner. */
    void arriveAt(WorldImage present) {
        long fork = present.fork;
        for (int at = 0; at < images.size(); at++) {
            WorldImage image = images.get(at);
            // The states of one ring follow from one another.
            image.fork = image.rollback == present.rollback
                    ? Math.min(image.mark, present.mark)
                    : Math.min(image.fork, fork);
        }
    }

    /**
     * A scene has come or gone, or is about to, and no copy of pages can undo that. A load then gets the page numbers that
     * it would in a run that never rolled back.
     */
    public void forget() {
        for (int at = 0; at < rings.size(); at++) {
            rings.get(at).run();
        }
        storage.reclaimer.forgetHistory();
    }
}
