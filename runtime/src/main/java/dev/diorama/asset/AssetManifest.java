package dev.diorama.asset;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Which file each guid names. A writable source is scanned; any other is asked for its packaged index first. Nothing
 * is read until a guid needs resolving. Thread-safe. Its look-ups throw a {@code ProblemException} when the project
 * can be neither listed nor indexed.
 */
public final class AssetManifest {
    private final AssetSource source;
    private final IdScanner scanner;
    private final AtomicLong scansBegun = new AtomicLong();
    private @Nullable AssetIndex index;
    private boolean packaged;

    /** The manifest of a project. */
    public AssetManifest(AssetSource source) {
        this.source = source;
        scanner = new IdScanner(source);
    }

    /** The project's files. */
    public AssetSource source() {
        return source;
    }

    /** The type that a file's name and folder imply, such as {@code scene}; {@code file} when they imply none. */
    public String typeOf(String path) {
        return scanner.typeOf(path);
    }

    /** Whether a file carries its guid as a top-level {@code id}, and so needs no sidecar. */
    public boolean holdsOwnId(String path) {
        return scanner.holdsOwnId(path);
    }

    /** What a guid names, or null. A guid that is unknown, or whose file has changed, makes it look again. */
    public @Nullable AssetEntry find(String guid) {
        return find(guid, now());
    }

    /** The guid of the file at a path, or null if it has none. */
    public synchronized @Nullable String guidOf(String path) {
        String confined = AssetPaths.confine(path);
        long asked = now();
        AssetEntry entry = index().at(confined);
        if (isDoubtful(entry, asked)) {
            entry = load().at(confined);
        }
        return entry == null ? null : entry.guid();
    }

    /** The guids as last seen, for many look-ups that must not each look at the disk. */
    public synchronized AssetIndex index() {
        return index == null ? load() : index;
    }

    /** The guids as they are now. Only the files that have changed are read again. */
    public synchronized AssetIndex rescan() {
        return load();
    }

    /** Forgets what was seen, so that the next look-up reads every file again. */
    public synchronized void refresh() {
        index = null;
        scanner.forget();
    }

    /** A moment to pass to {@link #find(String, long)}. It never waits for a scan. */
    long now() {
        return scansBegun.get();
    }

    /** Trusts any scan that began after {@code asked}, so that a scene's missing assets share one. */
    synchronized @Nullable AssetEntry find(String guid, long asked) {
        AssetEntry entry = index().find(guid);
        return isDoubtful(entry, asked) ? load().find(guid) : entry;
    }

    private boolean isDoubtful(@Nullable AssetEntry entry, long asked) {
        return !packaged && now() == asked && (entry == null || scanner.isStale(entry));
    }

    private AssetIndex load() {
        scansBegun.incrementAndGet();
        try {
            AssetIndex read = source.file(AssetIndex.FILE) == null ? packagedIndex() : null;
            packaged = read != null;
            index = read == null ? scanner.scan() : read;
            return index;
        } catch (IOException e) {
            String cause = e instanceof JsonProcessingException
                    ? AssetIndex.FILE + " is damaged"
                    : "reading " + e.getMessage() + " failed";
            throw new ProblemException(
                    Problem.error(
                            "no-asset-index",
                            Place.of(AssetIndex.FILE),
                            "No guid can be resolved, since " + cause + ". Check the project's root; a project on the"
                                    + " class path needs the index that diorama package writes."),
                    e);
        }
    }

    private @Nullable AssetIndex packagedIndex() throws IOException {
        try {
            return AssetIndex.read(source);
        } catch (NoSuchFileException | FileNotFoundException absent) {
            return null;
        }
    }
}
