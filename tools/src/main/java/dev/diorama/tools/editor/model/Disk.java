package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.Json;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.BiConsumer;

/** The project's folder, as the editor reads and writes it. */
public final class Disk {
    /** The hash of a file that does not exist. */
    static final String ABSENT = "";

    public final AssetSource source;
    private final BiConsumer<Path, byte[]> writing;

    Disk(AssetSource source, BiConsumer<Path, byte[]> writing) {
        this.source = source;
        this.writing = writing;
    }

    Path file(String path) {
        Path file = source.file(path);
        if (file == null) {
            ImportedSource.of(source).refuseToWrite(path);
            throw new ProblemException(
                    "unwritable-file", Place.of(path), "The editor needs a project that is a folder.");
        }
        return file;
    }

    boolean exists(String path) {
        return ImportedSource.of(source).originOf(path) != null || Files.exists(file(path));
    }

    public byte[] read(String path) {
        try (InputStream in = source.open(path)) {
            return in.readAllBytes();
        } catch (IOException failure) {
            throw Json.broken(path, failure);
        }
    }

    String hashOf(String path) {
        try (InputStream in = source.open(path)) {
            return hash(in.readAllBytes());
        } catch (NoSuchFileException absent) {
            return ABSENT;
        } catch (IOException failure) {
            throw Json.broken(path, failure);
        }
    }

    void write(String path, byte[] content) {
        announce(path, content);
        writeUnannounced(path, content);
    }

    void writeUnannounced(String path, byte[] content) {
        try {
            AtomicFiles.write(file(path), out -> out.write(content));
        } catch (IOException failure) {
            throw Json.unwritable(path, failure);
        }
    }

    public void announce(String path, byte[] content) {
        writing.accept(file(path), content);
    }

    /** The project path of a scene that a user has named, with or without its folder and extension. */
    static String scenePath(String name) {
        String typed = name.strip();
        String path = AssetPaths.confine(
                typed.endsWith(".json")
                        ? typed
                        : (typed.startsWith("scenes/") ? "" : "scenes/") + typed + ".scene.json");
        if (typed.isEmpty() || !AssetPaths.isScene(path) || ("/" + path).contains("/.")) {
            throw Refusals.of(
                    "not-a-scene", "\"" + name + "\" is no name for a scene. Use one such as scenes/level.scene.json.");
        }
        return path;
    }

    static String hash(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
