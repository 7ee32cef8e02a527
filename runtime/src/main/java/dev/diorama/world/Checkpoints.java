package dev.diorama.world;

import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.rollback.Rollback;
import dev.diorama.internal.storage.rollback.WorldImage;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A ring of exact copies of a world, for rewinding and for rollback. After {@link #restore}, the same inputs give the same
 * game: handles, guids, the order of loops and change filters are all as they were. Use it outside loops and hooks.
 */
public final class Checkpoints implements AutoCloseable {
    /** The mark that names no checkpoint. */
    public static final long NONE = 0;

    private final Storage storage;
    private final Rollback rollback;
    private final @Nullable WorldImage[] images;
    private final long[] marks;
    private final Runnable forget = this::forget;
    private int oldest;
    private int size;

    /** How many stay at the next take: all, or those up to the one that was last restored. */
    private int lasting;

    private boolean isClosed;

    Checkpoints(Storage storage, int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("A ring needs room for at least one checkpoint, not " + capacity + ".");
        }
        this.storage = storage;
        rollback = new Rollback(storage);
        images = new WorldImage[capacity];
        marks = new long[capacity];
        storage.history.rings.add(forget);
    }

    /**
     * Copies the world, and gives a mark for that state. Marks that are later than the last one restored leave the ring,
     * and if it is full, so does the oldest.
     */
    public long take() {
        requireIdle("take");
        int place = placeOf(lasting);
        WorldImage image = images[place] != null ? images[place] : new WorldImage(storage, rollback);
        image.prepare();
        if (images[place] == null) {
            images[place] = image;
            storage.history.images.add(image);
        }
        // A codec that throws leaves this place half written.
        if (lasting == marks.length) {
            oldest = placeOf(1);
            lasting--;
        }
        size = lasting;
        marks[place] = image.take();
        lasting = ++size;
        return marks[place];
    }

    /**
     * Goes back to a mark, as often as wanted. Hooks run for what differs, with the cause {@link HookCause#RESTORED}.
     * Handles that were made after the mark are void: later entities get them again.
     *
     * @throws IllegalArgumentException if the ring {@linkplain #has has} no such mark; nothing is changed
     */
    public void restore(long mark) {
        requireIdle("restore");
        int age = ageOf(mark);
        if (age < 0) {
            throw new IllegalArgumentException(
                    "The mark " + mark + " is not in this ring. A mark leaves it when the ring is"
                            + " full, when a scene is asked to come or go, and at a take after an earlier one was restored.");
        }
        lasting = age + 1;
        Objects.requireNonNull(images[placeOf(age)]).restore();
    }

    /** Whether a mark can be restored. */
    public boolean has(long mark) {
        return ageOf(mark) >= 0;
    }

    /** The mark that was taken before one, or {@link #NONE} if the ring does not have both. */
    public long before(long mark) {
        int age = ageOf(mark);
        return age < 1 ? NONE : marks[placeOf(age - 1)];
    }

    private int placeOf(int age) {
        return (oldest + age) % marks.length;
    }

    private int ageOf(long mark) {
        int age = size - 1;
        while (age >= 0 && marks[placeOf(age)] != mark) {
            age--;
        }
        return age;
    }

    private void requireIdle(String call) {
        if (isClosed) {
            throw new IllegalStateException("This ring of checkpoints is closed.");
        }
        if (storage.isBusy()) {
            throw new IllegalStateException(
                    "Checkpoints." + call + " cannot run inside a loop, a hook or a swap. Call it"
                            + " between frames or at the top of a system, or wrap it in World.defer.");
        }
    }

    private void forget() {
        storage.history.images.removeAll(new HashSet<>(Arrays.asList(images)));
        Arrays.fill(images, null);
        size = 0;
        lasting = 0;
    }

    /** Frees the copies. */
    @Override
    public void close() {
        isClosed = true;
        forget();
        storage.history.rings.remove(forget);
    }
}
