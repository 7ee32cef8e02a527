package dev.diorama.tools.editor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What outlives the process, under {@code .diorama} in the project: the last scene's path, and the newest few
 * generations of each tab's unsaved scenes. A generation is a zip file called {@code <tab>.<number>.zip}. The
 * editor that writes or offers a tab's generations claims them, so that no other restores or deletes them meanwhile.
 */
final class Recovery implements AutoCloseable {
    static final int GENERATIONS = 5;

    private static final String FOLDER = ".diorama";
    static final String CLAIMS = FOLDER + "/recovery.lock";
    private static final String INDEX = "recovery.json";

    /** A generation's content. */
    record Contents(String path, boolean untitled, List<Draft> drafts) {}

    private final Disk disk;
    private final Claims claims = new Claims();

    Recovery(Disk disk) {
        this.disk = disk;
    }

    @Nullable
    String lastScene() {
        String note = FOLDER + "/last-scene";
        return disk.exists(note) ? new String(disk.read(note), UTF_8).strip() : null;
    }

    void rememberScene(String path) {
        write("last-scene", (path + "\n").getBytes(UTF_8));
    }

    /** A generation's bytes. */
    static byte[] pack(Contents contents) {
        ObjectNode index = JsonTrees.object().put("path", contents.path()).put("untitled", contents.untitled());
        ArrayNode scenes = index.putArray("scenes");
        contents.drafts()
                .forEach(draft -> scenes.addObject().put("path", draft.path()).put("diskHash", draft.diskHash()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(INDEX));
            zip.write(JsonTrees.print(index));
            for (Draft draft : contents.drafts()) {
                zip.putNextEntry(new ZipEntry(draft.path()));
                zip.write(draft.content());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    void add(String tab, byte[] packed) {
        if (!claim(tab)) {
            throw Json.unwritable(CLAIMS, new IOException("another editor holds this tab's generations"));
        }
        List<Path> older = filesOf(tab);
        write("recovery/" + tab + "." + (older.isEmpty() ? 1 : numberOf(older.get(0)) + 1) + ".zip", packed);
        older.stream().skip(GENERATIONS - 1).forEach(Recovery::delete);
    }

    private boolean claim(String tab) {
        try {
            makeFolder();
            return claims.take(disk.file(CLAIMS), tab);
        } catch (IOException failure) {
            throw Json.unwritable(CLAIMS, failure);
        }
    }

    void discard(String tab) {
        filesOf(tab).forEach(Recovery::delete);
    }

    /** Every readable generation that no other editor holds, newest first within its tab. */
    List<RecoveryOffer> offers() {
        List<RecoveryOffer> offers = new ArrayList<>();
        for (Path file : filesOf("[^.]+")) {
            try (ZipFile zip = new ZipFile(file.toFile())) {
                JsonNode index = JsonTrees.parse(file.toString(), open(zip, INDEX));
                Instant written = Files.getLastModifiedTime(file).toInstant();
                String tab = file.getFileName().toString().split("\\.", -1)[0];
                if (claim(tab)) {
                    offers.add(new RecoveryOffer(
                            tab,
                            numberOf(file),
                            index.path("path").asText(),
                            index.path("scenes").findValuesAsText("path"),
                            written));
                }
            } catch (IOException | ProblemException damaged) {
                // The generation before it stands in.
            }
        }
        return offers;
    }

    Contents read(RecoveryOffer offer) {
        String name = FOLDER + "/recovery/" + offer.tab() + "." + offer.generation() + ".zip";
        try (ZipFile zip = new ZipFile(disk.file(name).toFile())) {
            JsonNode index = JsonTrees.parse(name, open(zip, INDEX));
            List<Draft> drafts = new ArrayList<>();
            for (JsonNode scene : index.path("scenes")) {
                String path = AssetPaths.confine(scene.path("path").asText());
                try (InputStream in = open(zip, path)) {
                    drafts.add(new Draft(path, scene.path("diskHash").asText(), in.readAllBytes()));
                }
            }
            return new Contents(offer.path(), index.path("untitled").asBoolean(), drafts);
        } catch (IOException failure) {
            throw Json.broken(name, failure);
        }
    }

    private static InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it holds no " + name);
        }
        return zip.getInputStream(entry);
    }

    private List<Path> filesOf(String tabPattern) {
        Path folder = disk.file(FOLDER + "/recovery");
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(tabPattern + "\\.\\d{1,9}\\.zip"))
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
