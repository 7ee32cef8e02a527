package dev.diorama.asset;

import dev.diorama.internal.files.AssetPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a project's files come from. Paths are relative to the project's root and use {@code /}. Worker threads call
 * it concurrently. A game's own source needs only {@link #open}, if the project was packaged with its index.
 */
@FunctionalInterface
public interface AssetSource {
    /** A folder on disk. No path leads out of it, through a symbolic link either. */
    static AssetSource folder(Path root) {
        return new FolderSource(root.toAbsolutePath());
    }

    /** A project in memory, as for tests: the text of each file by its path, such as {@code scenes/town.scene.json}. */
    static AssetSource of(Map<String, String> files) {
        Map<String, byte[]> bytes = new HashMap<>();
        files.forEach((path, text) -> bytes.put(path, text.getBytes(StandardCharsets.UTF_8)));
        return ofBytes(bytes);
    }

    /** The same for files that are not all text. Later changes to the map do not reach it. */
    static AssetSource ofBytes(Map<String, byte[]> files) {
        return new MemorySource(files);
    }

    /** A packaged project under {@code folder} of the class path that holds Diorama; empty for its top. */
    static AssetSource classpath(String folder) {
        return classpath(AssetSource.class.getClassLoader(), folder);
    }

    /** A packaged project under {@code folder} of a class loader's resources; empty for their top. */
    static AssetSource classpath(ClassLoader loader, String folder) {
        return new ClasspathSource(loader, AssetPaths.confine("./" + folder));
    }

    /**
     * Opens a file, which the caller closes.
     *
     * @throws IOException a {@code NoSuchFileException} or {@code FileNotFoundException} when there is no such file
     */
    InputStream open(String path) throws IOException;

    /** The paths of the project's files. By default, those that the packaged index names. */
    default List<String> list() throws IOException {
        return AssetIndex.read(this).paths();
    }

    /** Where a file, which need not exist yet, is on disk; null if this source cannot be written to. */
    default @Nullable Path file(String path) {
        return null;
    }
}
