package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.entity;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.scene.SaveSlot;
import dev.diorama.testgame.Health;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SlotsTest extends RunningGame {
    private Path folder;

    @BeforeEach
    void enterTown() {
        game.scene("town", entity("smith", "'Health':{}"));
        scenes.loadNow("town");
        folder = game.root.resolve("saves");
    }

    private static FileSystem macOs() {
        return Jimfs.newFileSystem(Configuration.osX());
    }

    private List<String> listed() {
        return saves.list().stream()
                .map(slot -> slot.name() + (slot.damaged() ? " (damaged)" : ""))
                .toList();
    }

    @Test
    void everyNameHasAFileOfItsOwnWhereCaseIsIgnored() throws IOException {
        List<String> names = List.of(
                "quick",
                "Quick",
                "QUICK",
                "",
                ".",
                "a b",
                "a+b",
                "%41",
                "A",
                "\u00e9",
                "e\u0301",
                "?",
                "\ud800",
                "\ud801",
                "\u042f".repeat(41),
                "\u044f".repeat(41),
                "\ud83d\ude00".repeat(5000),
                "x".repeat(300),
                "x".repeat(301),
                "a\0b");
        try (FileSystem disk = macOs()) {
            saves = scenes.saveGames(disk.getPath("/saves"));
            for (String name : names) {
                world.set(the("smith"), new Health(names.indexOf(name)));
                saves.save(name);
            }

            assertThat(listed()).containsExactlyElementsIn(names);
            for (String name : names) {
                scenes.await(saves.load(name));
                assertThat(world.get(the("smith"), Health.class).points()).isEqualTo(names.indexOf(name));
                assertThat(saves.delete(name)).isTrue();
            }
            assertThat(listed()).isEmpty();
        }
    }

    @Test
    void slotsThatTheFirstReleaseNamedListLoadAndAreReplaced() throws IOException {
        byte[] released = Files.readAllBytes(Path.of("src/test/resources/released/0.1.0/saves/slot-one.save"));
        String longName = "\u042f".repeat(30);
        try (FileSystem disk = macOs()) {
            Path old = Files.createDirectory(disk.getPath("/saves"));
            for (String name : List.of("Quick", "Auto", longName)) {
                Files.write(old.resolve("slot-" + URLEncoder.encode(name, UTF_8) + ".save"), released);
            }
            saves = scenes.saveGames(old);
            assertThat(refusalOf(saves.load("quick"))).isEqualTo("missing-file");
            List.of("quick", "Auto").forEach(name -> saves.save(name, "new"));

            assertThat(saves.list().stream()
                            .map(slot -> slot.name() + " " + slot.summary())
                            .toList())
                    .containsExactly("quick new", "Auto new", "Quick In the yard", longName + " In the yard");
            assertThat(scenes.await(saves.load(longName)).scene().name()).isEqualTo("yard");
            assertThat(saves.delete("Auto")).isTrue();
            assertThat(listed()).containsExactly("quick", "Quick", longName);
        }
    }

    @Test
    void aLongOldNameInCapitalsMakesRoomForItsLowerCaseTwin() throws IOException {
        save();
        Files.move(folder.resolve("slot-slot.save"), folder.resolve("slot-" + "A".repeat(100) + ".save"));
        scenes.await(saves.save("a".repeat(100)));

        assertThat(listed()).containsExactly("a".repeat(100), "A".repeat(100));
    }

    @Test
    void aLeftoverTemporaryFileGoesAndOneThatIsBeingWrittenStays() throws IOException {
        save();
        Files.writeString(folder.resolve("." + UUID.randomUUID() + ".tmp"), "half");
        Files.writeString(folder.resolve("notes.tmp"), "the player's own");

        AtomicFiles.write(folder.resolve("other"), out -> assertThat(listed()).containsExactly("slot"));

        assertThat(folder.toFile().list()).asList().containsExactly("slot-slot.save", "notes.tmp", "other");
    }

    @Test
    void theListMarksExactlyTheSlotsThatALoadRefuses() throws IOException {
        save();
        Path file = folder.resolve("slot-slot.save");
        byte[] good = Files.readAllBytes(file);
        String json = new String(scenes.snapshots().take().toJson(), UTF_8);
        List<byte[]> variants = new ArrayList<>();
        for (int at = 0; at < good.length; at += 3) {
            variants.add(Arrays.copyOf(good, at));
            variants.add(good.clone());
            variants.get(variants.size() - 1)[at] ^= 4;
        }
        for (String edited : List.of(
                json,
                json.replace("\"snapshotVersion\": 2", "\"snapshotVersion\": 9"),
                json.replace("\"version\": 12", "\"version\": 99"),
                json.replace("\"primary\"", "\"boss\""),
                json.replace("\"points\": 10", "\"points\": 1, \"points\": 2"))) {
            ByteArrayOutputStream zipped = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(zipped)) {
                out.write(edited.getBytes(UTF_8));
            }
            variants.add(zipped.toByteArray());
        }

        for (byte[] variant : variants) {
            Files.write(file, variant);
            boolean damaged = saves.list().get(0).damaged();
            boolean refused = scenes.await(saves.load("slot").handle((result, failure) -> failure != null));
            assertThat(damaged).isEqualTo(refused);
        }
    }

    @Test
    void aLongNamedSlotThatLostEvenItsNameIsListedAndCanBeDeleted() throws IOException {
        scenes.await(saves.save("x".repeat(500)));
        Files.write(folder.resolve(folder.toFile().list()[0]), new byte[0]);

        SaveSlot slot = saves.list().get(0);
        assertThat(slot.damaged()).isTrue();
        assertThat(refusalOf(saves.load(slot.name()))).isEqualTo("damaged-save");
        assertThat(saves.delete(slot.name())).isTrue();
        assertThat(listed()).isEmpty();
    }
}
