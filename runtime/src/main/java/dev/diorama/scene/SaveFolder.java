package dev.diorama.scene;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AtomicFiles;
import dev.diorama.format.Json;
import dev.diorama.format.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.serialize.SnapshotFile;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** Save games on disk: one gzipped snapshot each, whose checksum shows damage that would still be valid JSON. */
record SaveFolder(Path folder) {
    private static final int BUFFER = 1 << 16;
    /** The prefix keeps a slot from being a device's name on Windows. */
    private static final Pattern FILE_NAME = Pattern.compile("slot-((?:[^%]|%[0-9A-F]{2})*)\\.save");

    /** Any name is safe: it is escaped, never taken as a path. */
    Path fileOf(String slot) {
        try {
            return folder.resolve("slot-" + URLEncoder.encode(slot, "UTF-8").replace("*", "%2A") + ".save");
        } catch (UnsupportedEncodingException impossible) {
            throw new AssertionError(impossible);
        }
    }

    SaveSlot write(String slot, String summary, Instant now, SnapshotFile snapshot) {
        ObjectNode header = JsonTrees.object().put("savedAt", now.toString()).put("summary", summary);
        header.setAll(snapshot.header());
        try {
            AtomicFiles.write(fileOf(slot), out -> {
                try (GZIPOutputStream zipped = new GZIPOutputStream(out, BUFFER)) {
                    new SnapshotFile(snapshot.file(), header, snapshot.parts()).write(zipped);
                }
            });
        } catch (IOException failure) {
            throw Json.unwritable(fileOf(slot).toString(), failure);
        }
        return new SaveSlot(slot, now, summary, false);
    }

    SnapshotFile read(String slot) {
        String file = fileOf(slot).toString();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream raw = Files.newInputStream(fileOf(slot));
                InputStream in = new GZIPInputStream(raw, BUFFER)) {
            byte[] buffer = new byte[BUFFER];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                bytes.write(buffer, 0, count);
            }
        } catch (ZipException | EOFException damage) {
            throw new ProblemException(
                    Problem.error(
                            "damaged-save",
                            Place.of(file),
                            "The save \"" + slot + "\" is damaged or cut short, and was not loaded."),
                    damage);
        } catch (IOException failure) {
            throw Json.broken(file, failure);
        }
        return SnapshotFile.read(file, bytes.toByteArray());
    }

    /** Newest first. */
    List<SaveSlot> list() {
        List<SaveSlot> slots = new ArrayList<>();
        if (!Files.isDirectory(folder)) {
            return slots;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Matcher name = FILE_NAME.matcher(file.getFileName().toString());
                if (name.matches()) {
                    slots.add(describe(URLDecoder.decode(name.group(1), "UTF-8"), file));
                }
            }
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
        slots.sort(Comparator.comparing(SaveSlot::savedAt).reversed().thenComparing(SaveSlot::name));
        return slots;
    }

    private static SaveSlot describe(String slot, Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file)) {
            ObjectNode header = SnapshotFile.readHeader(file.toString(), new GZIPInputStream(raw));
            return new SaveSlot(
                    slot,
                    Instant.parse(header.path("savedAt").asText()),
                    JsonTrees.string(header.path("summary")),
                    false);
        } catch (IOException | ProblemException | DateTimeParseException damage) {
            return new SaveSlot(slot, Files.getLastModifiedTime(file).toInstant(), "", true);
        }
    }

    boolean delete(String slot) {
        try {
            return Files.deleteIfExists(fileOf(slot));
        } catch (IOException failure) {
            throw Json.unwritable(fileOf(slot).toString(), failure);
        }
    }
}
