package dev.diorama.scene;

import dev.diorama.internal.saving.Capture;
import dev.diorama.internal.snapshot.SnapshotFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a world at one moment. Immutable, and safe on any thread. Taking one only copies columns; whichever
 * thread first needs its bytes encodes them.
 */
public final class Snapshot {
    /** Until the snapshot is taken: the thread that will take it. */
    private @Nullable Thread taker = Thread.currentThread();

    private @Nullable Supplier<SnapshotFile> encoder;
    private @Nullable SnapshotFile encoded;

    /** The copy of the columns, in the process that took it. */
    private @Nullable Capture capture;

    Snapshot() {}

    synchronized void fill(Capture taken) {
        capture = taken;
        fill(taken::encode);
    }

    /** Null if it came from JSON or has yet to be taken. Hold this object's lock while using it, as encoding does. */
    synchronized @Nullable Capture capture() {
        return capture;
    }

    synchronized void fill(Supplier<SnapshotFile> content) {
        encoder = content;
        taker = null;
        notifyAll();
    }

    /**
     * Reads what {@link #toJson} gave.
     *
     * @param name what findings call it
     */
    public static Snapshot fromJson(String name, byte[] json) {
        SnapshotFile file = SnapshotFile.read(name, json);
        Snapshot snapshot = new Snapshot();
        snapshot.fill(() -> file);
        return snapshot;
    }

    /** The snapshot as UTF-8 JSON. */
    public byte[] toJson() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            SnapshotFile file = file();
            Capture taken = capture();
            // So that a save made after it has been loaded elsewhere still knows what was played.
            file.write(bytes, taken == null || taken.isFiltered() ? null : taken.project);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    synchronized SnapshotFile file() {
        if (taker == Thread.currentThread()) {
            throw new IllegalStateException("This snapshot was asked for inside a swap, a hook or a destruction, and is"
                    + " taken when that is over. Use it later, as from SceneManager.post.");
        }
        try {
            while (taker != null) {
                wait();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The thread was interrupted while it waited for a snapshot.");
        }
        if (encoded == null) {
            encoded = Objects.requireNonNull(encoder).get();
        }
        return encoded;
    }
}
