package dev.diorama.tools.live;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.diorama.internal.json.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Makes a user's processes take turns at a scene, so that commands and servers which rewrite it at once lose nothing. */
public final class SceneLock {
    /** A scene's own file cannot be locked, since a write replaces it. Each gets a byte of this empty one. */
    private static final Path TURNS = Path.of(
            System.getProperty("java.io.tmpdir"),
            "diorama-" + Integer.toHexString(System.getProperty("user.name").hashCode()) + ".lock");

    private SceneLock() {}

    /** Runs work on one scene in its turn. */
    public static <T> T holding(Path scene, Supplier<T> work) {
        try {
            Path real = Files.exists(scene) ? scene.toRealPath() : scene;
            return holding(Integer.toUnsignedLong(real.hashCode()), 1, work);
        } catch (IOException failure) {
            throw Json.broken(scene.toString(), failure);
        }
    }

    /** Runs work that finds out only as it goes which scenes it rewrites. */
    public static <T> T holdingAll(Supplier<T> work) {
        return holding(0, Long.MAX_VALUE, work);
    }

    /** Threads queue here too, since a file lock belongs to the whole process. */
    private static synchronized <T> T holding(long from, long bytes, Supplier<T> work) {
        try (FileChannel turns = FileChannel.open(TURNS, CREATE, WRITE, NOFOLLOW_LINKS)) {
            turns.lock(from, bytes, false);
            return work.get();
        } catch (IOException failure) {
            throw Json.unwritable(TURNS.toString(), failure);
        }
    }
}
