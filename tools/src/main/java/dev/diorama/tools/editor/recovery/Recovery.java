package dev.diorama.tools.editor.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.Json;
import dev.diorama.problem.ProblemException;
import dev.diorama.tools.editor.model.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * What outlives the process, under {@code .diorama} in the project: the last scene's path, and the newest few
 * generations of each run's unsaved scenes. A generation's file is called {@code <run>.<number>.zip}. The editor that
 * writes or offers a run's generations claims them, so that no other restores or deletes them meanwhile.
 */
public final class Recovery implements AutoCloseable {
    public static final int GENERATIONS = 5;

    private static final String FOLDER = ".diorama";
    public static final String CLAIMS = FOLDER + "/recovery.lock";

    private final Disk disk;
    private final Claims claims = new Claims();

    public Recovery(Disk disk) {
        this.disk = disk;
    }

    public @Nullable String lastScene() {
        String note = FOLDER + "/last-scene";
        return disk.exists(note) ? new String(disk.read(note), UTF_8).strip() : null;
    }

    public void rememberScene(String path) {
        write("last-scene", (path + "\n").getBytes(UTF_8));
    }

    public void add(String run, byte[] packed) {
        if (!claim(run)) {
            throw Json.unwritable(CLAIMS, new IOException("another editor holds this run's generations"));
        }
        List<Path> older = filesOf(run);
        write("recovery/" + run + "." + (older.isEmpty() ? 1 : numberOf(older.get(0)) + 1) + ".zip", packed);
        older.stream().skip(GENERATIONS - 1).forEach(Recovery::delete);
    }

    private boolean claim(String run) {
        try {
            makeFolder();
            return claims.take(disk.file(CLAIMS), run);
        } catch (IOException failure) {
            throw Json.unwritable(CLAIMS, failure);
        }
    }

    public void discard(String run) {
        filesOf(run).forEach(Recovery::delete);
    }

    /** Every readable generation that no other editor holds, newest first within its run. */
    public List<RecoveryOffer> offers() {
        List<RecoveryOffer> offers = new ArrayList<>();
        for (Path file : filesOf("[^.]+")) {
            try (ZipFile zip = new ZipFile(file.toFile())) {
                JsonNode index = Generation.indexOf(zip);
                Instant written = Files.getLastModifiedTime(file).toInstant();
                String run = file.getFileName().toString().split("\\.", -1)[0];
                if (claim(run)) {
                    offers.add(new RecoveryOffer(
                            run,
                            numberOf(file),
                            index.path("scenes")
                                    .valueStream()
                                    .map(scene -> scene.path(
                                                    scene.path("prefab")
                                                                    .asText()
                                                                    .isEmpty()
                                                            ? "path"
                                                            : "prefab")
                                            .asText())
                                    .toList(),
                            written));
                }
            } catch (IOException | ProblemException damaged) {
                // The generation before it stands in.
            }
        }
        return offers;
    }

    public Generation read(RecoveryOffer offer) {
        String name = FOLDER + "/recovery/" + offer.run() + "." + offer.generation() + ".zip";
        try (ZipFile zip = new ZipFile(disk.file(name).toFile())) {
            return Generation.read(zip);
        } catch (IOException failure) {
            throw Json.broken(name, failure);
        }
    }

    private List<Path> filesOf(String runPattern) {
        Path folder = disk.file(FOLDER + "/recovery");
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(runPattern + "\\.\\d{1,9}\\.zip"))
                    .sorted(Comparator.comparingInt(Recovery::numberOf).reversed())
                    .toList();
        } catch (IOException failure) {
            throw Json.broken(folder.toString(), failure);
        }
    }

    private static int numberOf(Path file) {
        return Integer.parseInt(file.getFileName().toString().split("\\.", -1)[1]);
    }

    private void write(String name, byte[] content) {
        makeFolder();
        disk.writeUnannounced(FOLDER + "/" + name, content);
    }

    private void makeFolder() {
        if (!disk.exists(FOLDER + "/.gitignore")) {
            disk.writeUnannounced(FOLDER + "/.gitignore", "*\n".getBytes(UTF_8));
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            throw Json.unwritable(file.toString(), failure);
        }
    }

    /** Leaves the generations for the next editor to offer. */
    @Override
    public void close() {
        claims.close();
    }
}
