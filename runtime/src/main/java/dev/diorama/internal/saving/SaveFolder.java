package dev.diorama.internal.saving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.internal.files.Streams;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.snapshot.SlotFiles;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SaveSlot;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** Save games on disk: one gzipped snapshot each, whose checksum shows damage that would still be valid JSON. */
public record SaveFolder(Path folder) {
    private static final int BUFFER = 1 << 16;

    private SlotFiles files() {
        return new SlotFiles(folder);
    }

    public SaveSlot write(String slot, String summary, Instant now, SnapshotFile snapshot, ProjectContext project) {
        ObjectNode header = JsonTrees.object()
                .put("slot", slot)
                .put("savedAt", now.toString())
                .put("summary", summary);
        header.setAll(snapshot.header());
        Path file = files().fileOf(slot);
        try {
            AtomicFiles.removeLeftovers(folder);
            files().makeRoomFor(slot);
            AtomicFiles.write(file, out -> {
                try (GZIPOutputStream zipped = new GZIPOutputStream(out, BUFFER)) {
                    new SnapshotFile(snapshot.file(), header, snapshot.parts()).write(zipped, project);
                }
            });
            for (Path older : filesOf(slot)) {
                if (!older.equals(file)) {
                    Files.delete(older);
                }
            }
        } catch (IOException failure) {
            throw Json.unwritable(file.toString(), failure);
        }
        return new SaveSlot(slot, now, summary, false);
    }

    /** Another slot's hashed file answers to its stand-in name only while its real one cannot be read. */
    private List<Path> filesOf(String slot) throws IOException {
        List<Path> found = files().existing(slot);
        found.removeIf(file -> !file.equals(files().fileOf(slot))
                && !nameOf(file, headerOf(file)).equals(slot));
        return found;
    }

    private String nameOf(Path file, JsonNode header) {
        String inside = JsonTrees.string(header.path("slot"));
        return files().fileOf(inside).equals(file) ? inside : SlotFiles.nameIn(file);
    }

    private static JsonNode headerOf(Path file) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = new GZIPInputStream(raw)) {
            return SnapshotFile.readHeader(file.toString(), in);
        } catch (IOException | ProblemException damage) {
            return MissingNode.getInstance();
        }
    }

    public SnapshotFile read(String slot) {
        Path file = files().fileOf(slot);
        try {
            AtomicFiles.removeLeftovers(folder);
            file = filesOf(slot).stream().findFirst().orElseThrow(() -> new NoSuchFileException(slot));
            return unzip(slot, file, Files.readAllBytes(file));
        } catch (IOException failure) {
            throw Json.broken(file.toString(), failure);
        }
    }

    private static SnapshotFile unzip(String slot, Path file, byte[] zipped) throws IOException {
        try {
            return SnapshotFile.read(
                    file.toString(), Streams.readAll(new GZIPInputStream(new ByteArrayInputStream(zipped), BUFFER)));
        } catch (ZipException | EOFException damage) {
            throw new ProblemException(
                    Problem.error(
                            "damaged-save",
                            Place.of(file.toString()),
                            "The save \"" + slot + "\" is damaged or cut short, and was not loaded."),
                    damage);
        }
    }

    /** Reads a save wherever it is and whatever it is called, and touches nothing beside it. */
    public static SnapshotFile read(Path file) {
        try {
            return unzip(String.valueOf(file.getFileName()), file, Files.readAllBytes(file));
        } catch (IOException failure) {
            throw Json.broken(file.toString(), failure);
        }
    }

    /**
     * Newest first.
     *
     * @param check throws if a load would refuse the snapshot
     * @param sound by file, the hash of the last content that passed; it spares checking that again
     */
    public List<SaveSlot> list(Consumer<SnapshotFile> check, Map<Path, UUID> sound) {
        Map<String, SaveSlot> slots = new HashMap<>();
        try {
            AtomicFiles.removeLeftovers(folder);
            for (Path file : files().newestFirst()) {
                JsonNode header = headerOf(file);
                String slot = nameOf(file, header);
                if (!slots.containsKey(slot)) {
                    boolean damaged = !loads(slot, file, check, sound);
                    String summary = damaged ? "" : JsonTrees.string(header.path("summary"));
                    slots.put(slot, new SaveSlot(slot, timeOf(file, header), summary, damaged));
                }
            }
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
        List<SaveSlot> sorted = new ArrayList<>(slots.values());
        sorted.sort(Comparator.comparing(SaveSlot::savedAt).reversed().thenComparing(SaveSlot::name));
        return sorted;
    }

    private static boolean loads(String slot, Path file, Consumer<SnapshotFile> check, Map<Path, UUID> sound) {
        try {
            byte[] zipped = Files.readAllBytes(file);
            UUID hash = UUID.nameUUIDFromBytes(zipped);
            if (!hash.equals(sound.get(file))) {
                check.accept(unzip(slot, file, zipped));
                sound.put(file, hash);
            }
            return true;
        } catch (IOException | RuntimeException refusal) {
            return false;
        }
    }

    private static Instant timeOf(Path file, JsonNode header) throws IOException {
        try {
            return Instant.parse(header.path("savedAt").asText());
        } catch (DateTimeParseException unreadable) {
            return SlotFiles.lastModified(file);
        }
    }

    public boolean has(String slot) {
        try {
            return !filesOf(slot).isEmpty();
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
    }

    public boolean delete(String slot) {
        try {
            boolean any = false;
            for (Path file : filesOf(slot)) {
                any |= Files.deleteIfExists(file);
            }
            return any;
        } catch (IOException failure) {
            throw Json.unwritable(files().fileOf(slot).toString(), failure);
        }
    }
}
