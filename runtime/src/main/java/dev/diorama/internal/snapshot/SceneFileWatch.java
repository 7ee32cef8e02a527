package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.cooked.CookedFile;
import dev.diorama.internal.cooked.CookedStream;
import dev.diorama.internal.files.Streams;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** A scene's file, which notes its checksum and its bytes as they are read, so as to become a {@link Baseline}. */
public final class SceneFileWatch {
    /** A larger file is read again when a save first needs it. Copying and deflating it would slow its load. */
    private static final int LARGEST_HELD = 8 << 20;

    private final AssetSource project;
    private final String path;
    private Copy copy = new Copy();

    /** A cooked scene brings its source and that one's checksum. */
    private @Nullable CookedFile cooked;

    private static final class Copy extends CRC32 {
        long length;

        @Nullable
        ByteArrayBuilder bytes = new ByteArrayBuilder();

        @Override
        public void update(int single) {
            update(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void update(byte[] block, int offset, int count) {
            super.update(block, offset, count);
            length += count;
            if (length > LARGEST_HELD) {
                bytes = null;
            } else if (bytes != null) {
                bytes.write(block, offset, count);
            }
        }
    }

    public SceneFileWatch(AssetSource project, String path) {
        this.project = project;
        this.path = path;
    }

    public SceneReader.Source source() {
        return new SceneReader.Source(path, () -> {
            InputStream in = project.open(path);
            copy = new Copy();
            cooked = in instanceof CookedStream stream ? stream.file() : null;
            return cooked != null ? in : new CheckedInputStream(in, copy);
        });
    }

    /** Reads the file without parsing it, and gives its checksum. */
    public String readThrough() throws IOException {
        try (InputStream in = source().opener().open()) {
            if (cooked == null) {
                Streams.forEachBlock(in, (block, length) -> {});
            }
        }
        return checksum();
    }

    private String checksum() {
        return cooked != null ? cooked.sourceChecksum() : checksumOf(copy.getValue(), copy.length);
    }

    public static String checksumOf(long crc, long length) {
        // Not +, whose first use costs a fresh JVM tens of milliseconds.
        return Long.toHexString(crc).concat("-").concat(Long.toString(length));
    }

    /** The file as it was last read, which gave this scene. */
    public Baseline baseline(StagedScene scene, Set<String> gone) {
        return baseline(gone, scene.document.hasDerivedGuids, List.copyOf(scene.prefabs()));
    }

    private Baseline baseline(Set<String> gone, boolean hasDerivedGuids, List<CompiledPrefab> prefabs) {
        SceneReader.Opener text = cooked != null
                ? cooked.source()
                : copy.bytes == null ? ifStill(project, path, checksum()) : held(copy.bytes.toByteArray());
        return new Baseline(
                checksum(),
                gone,
                hasDerivedGuids,
                new SceneReader.Source(path, text),
                prefabs,
                cooked != null || copy.bytes == null);
    }

    /** The file as it is now, which the caller has just written. Null if it cannot be read back. */
    public @Nullable Baseline asWritten() {
        try {
            readThrough();
            Baseline baseline = baseline(Set.of(), false, List.of());
            baseline.compact();
            return baseline;
        } catch (IOException unreadable) {
            return null;
        }
    }

    private static SceneReader.Opener held(byte[] bytes) {
        return () -> new ByteArrayInputStream(bytes);
    }

    private static SceneReader.Opener ifStill(AssetSource project, String path, String checksum) {
        return () -> {
            if (!new SceneFileWatch(project, path).readThrough().equals(checksum)) {
                throw new IOException("it was replaced while the game ran");
            }
            return project.open(path);
        };
    }
}
