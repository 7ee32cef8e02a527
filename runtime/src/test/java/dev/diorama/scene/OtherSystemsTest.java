package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.diorama.core.EntityAttributes;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.problem.ProblemException;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects on file systems that behave as those of Windows and macOS do. */
class OtherSystemsTest {
    private static final String LEVEL = "{\"version\": 12, \"entities\": [{\"traits\": {\"Transform\": {}}}]}";

    private static Path projectOn(FileSystem system) throws IOException {
        Path root = system.getPath("game").toAbsolutePath();
        Files.createDirectories(root.resolve("scenes"));
        Files.writeString(root.resolve("scenes/level.scene.json"), LEVEL);
        return root;
    }

    private static FileSystem imitate(String system) {
        return Jimfs.newFileSystem(system.equals("Windows") ? Configuration.windows() : Configuration.osX());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Windows", "macOS"})
    void aSceneAndASaveAreReplaced(String name) throws IOException {
        try (FileSystem system = imitate(name);
                SceneManager scenes = SceneManager.builder(projectOn(system)).build()) {
            scenes.loadNow("level");
            SaveGames saves = scenes.saveGames(system.getPath("saves"));
            for (int round = 0; round < 2; round++) {
                scenes.world().spawn(EntityAttributes.named("made " + round));
                scenes.save();
                scenes.await(saves.save("slot"));
            }
            scenes.loadNow("level");
            assertThat(scenes.graph().findByName("made 1")).isNotEqualTo(World.NONE);
            scenes.await(saves.load("slot"));
            assertThat(scenes.graph().findByName("made 1")).isNotEqualTo(World.NONE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Windows", "macOS"})
    void aSceneInAnotherLetterCaseIsMissingAsOnLinux(String name) throws IOException {
        try (FileSystem system = imitate(name);
                SceneManager scenes = SceneManager.builder(projectOn(system)).build()) {
            for (String address : List.of("Level", "Scenes/level.scene.json")) {
                assertThat(assertThrows(ProblemException.class, () -> scenes.loadNow(address))
                                .problem()
                                .code())
                        .isEqualTo("missing-file");
            }
            assertThat(scenes.loadNow("level").scene().name()).isEqualTo("level");
        }
    }

    /** No file system here has Windows' locks, so a folder stands in the way for a moment instead. */
    @Test
    void aFileThatCannotBeReplacedForAMomentIsTriedAgain(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("slot.save");
        AtomicFiles.write(file, out -> {
            out.write('x');
            Files.createDirectory(file);
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
                    .execute(() -> assertThat(file.toFile().delete()).isTrue());
        });

        assertThat(Files.readString(file)).isEqualTo("x");
    }
}
