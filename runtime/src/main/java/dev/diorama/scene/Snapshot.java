package dev.diorama.scene;

import dev.diorama.serialize.SnapshotFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a world at one moment. Immutable, and safe on any thread. Taking one only copies columns; whichever
 * thread first needs its bytes encodes them.
 */
public final class Snapshot {
    private @Nullable Supplier<SnapshotFile> encoder;
    private @Nullable SnapshotFile encoded;

    Snapshot(Supplier<SnapshotFile> encoder) {
        this.encoder = encoder;
    }

    /**
     * Reads what {@link #toJson} gave.
     *
     * @param name what findings call it
     */
    public static Snapshot fromJson(String name, byte[] json) {
        SnapshotFile file = SnapshotFile.read(name, json);
        return new Snapshot(() -> file);
    }

    /** The snapshot as UTF-8 JSON. */
    public byte[] toJson() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            file().write(bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    synchronized SnapshotFile file() {
        if (encoded == null) {
            encoded = Objects.requireNonNull(encoder).get();
            // The copied columns are no longer needed.
            encoder = null;
        }
        return encoded;
    }
}
