package dev.diorama.tools.live;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** Content that the world already knows. It goes by bytes, since an edit can follow a save within one clock tick. */
final class OwnWrites {
    private record Content(long size, long checksum) {}

    private final Map<String, Content> known = new ConcurrentHashMap<>();

    void expect(String path, byte[] content) {
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        known.put(path, new Content(content.length, checksum.getValue()));
    }

    void note(String path, Path file) {
        known.compute(path, (key, earlier) -> contentOf(file));
    }

    /** Whether the file still holds what was written. Once it has not, going back to that is a change too. */
    boolean holds(String path, Path file) {
        return known.computeIfPresent(path, (key, written) -> written.equals(contentOf(file)) ? written : null) != null;
    }

    private static @Nullable Content contentOf(Path file) {
        CRC32C checksum = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
            return new Content(in.transferTo(OutputStream.nullOutputStream()), checksum.getValue());
        } catch (IOException gone) {
            return null;
        }
    }
}
