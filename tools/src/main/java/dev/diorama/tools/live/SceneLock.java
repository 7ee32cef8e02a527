package dev.diorama.tools.live;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.diorama.format.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Makes a user's processes take turns at a scene, so that commands and servers which mutate it at once lose nothing. */
public final class SceneLock {
    /** A scene's own file cannot be locked, since a write replaces it. Each gets a byte of this empty one. */
    private static final Path TURNS = Path.of(
            System.getProperty("java.io.tmpdir"),
            "diorama-" + Integer.toHexString(System.getProperty("user.name").hashCode()) + ".lock");

    private SceneLock() {}

    /** Runs work in its turn. Threads queue here too, since a file lock belongs to the whole process. */
    public static synchronized <T> T holding(Path scene, Supplier<T> work) {
        try (FileChannel turns = FileChannel.open(TURNS, CREATE, WRITE, NOFOLLOW_LINKS)) {
            Path real = Files.exists(scene) ? scene.toRealPath() : scene;
            turns.lock(Integer.toUnsignedLong(real.hashCode()), 1, false);
            return work.get();
        } catch (IOException failure) {
            throw Json.unwritable(TURNS.toString(), failure);
        }
    }
}
