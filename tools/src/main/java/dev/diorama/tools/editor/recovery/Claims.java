package dev.diorama.tools.editor.recovery;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.diorama.internal.json.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names that one editor of a project holds against the others. Each is a locked byte of a file, so a kill frees it. */
final class Claims implements AutoCloseable {
    private final Set<String> held = new HashSet<>();
    private @Nullable FileChannel channel;

    /** Whether the name is this editor's, from now until it closes. */
    boolean take(Path file, String name) throws IOException {
        if (channel == null) {
            channel = FileChannel.open(file, CREATE, WRITE);
        }
        try {
            if (!held.contains(name) && channel.tryLock(Integer.toUnsignedLong(name.hashCode()), 1, false) != null) {
                held.add(name);
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
        return held.contains(name);
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException failure) {
            throw Json.unwritable(Recovery.CLAIMS, failure);
        }
    }
}
