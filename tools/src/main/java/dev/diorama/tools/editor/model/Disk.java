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
import java.util.function.Predicate;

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

    public Path file(String path) {
        Path file = source.file(path);
        if (file == null) {
            ImportedSource.of(source).refuseToWrite(path);
            throw new ProblemException(
                    "unwritable-file", Place.of(path), "The editor needs a project that is a folder.");
        }
        return file;
    }

    boolean isImported(String path) {
        return ImportedSource.of(source).originOf(path) != null;
    }

    public boolean exists(String path) {
        return isImported(path) || Files.exists(file(path));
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
        writing.accept(file(path), content);
        writeUnannounced(path, content);
    }

    public void writeUnannounced(String path, byte[] content) {
        try {
            AtomicFiles.write(file(path), out -> out.write(content));
        } catch (IOException failure) {
            throw Json.unwritable(path, failure);
        }
    }

    /** The project path of a scene that a user has named, with or without its folder and extension. */
    public static String scenePath(String name) {
        return pathOf(name, "scene", AssetPaths::isScene);
    }

    /** The same for a prefab. */
    public static String prefabPath(String name) {
        return pathOf(name, "prefab", AssetPaths::isPrefab);
    }

    private static String pathOf(String name, String kind, Predicate<String> isOfKind) {
        String typed = name.strip();
        String folder = kind + "s/";
        String ending = "." + kind + ".json";
        String path = AssetPaths.confine(
                typed.endsWith(".json") ? typed : (typed.startsWith(folder) ? "" : folder) + typed + ending);
        if (typed.isEmpty() || !isOfKind.test(path) || ("/" + path).contains("/.")) {
            throw Refusals.of(
                    "not-a-" + kind,
                    "\"" + name + "\" is no name for a " + kind + ". Use one such as " + folder + "name" + ending
                            + ".");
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
