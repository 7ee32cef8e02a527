package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.EntityCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real scenes, whose traits no registry knows. */
class SamplesTest {
    private static final Path SAMPLES = Path.of("../../shared/samples");

    @ParameterizedTest
    @ValueSource(strings = {"modoki", "modoki-v9", "estella"})
    void deletingEverythingAndUndoingLosesNothing(String sample, @TempDir Path root) throws IOException {
        assumeTrue(Files.isDirectory(SAMPLES), "The samples are not beside the checkout.");
        List<Path> files;
        try (Stream<Path> all = Files.list(SAMPLES.resolve(sample).resolve("scenes"))) {
            files = all.sorted().toList();
        }
        Files.createDirectory(root.resolve("scenes"));
        for (Path file : files) {
            String path = "scenes/" + file.getFileName();
            Files.write(root.resolve(path), Files.readAllBytes(file));
            SceneManager game =
                    SceneManager.builder(root).problems(problem -> {}).build();
            try (Desk desk = new Desk(Desk.loaded(game, path), false)) {
                Map<String, String> original = desk.texts();
                List<String> roots = Arrays.stream(game.primary().roots())
                        .mapToObj(game.world()::guid)
                        .toList();
                roots.stream()
                        .filter(guid -> !desk.get(guid, "EntityAttributes").isEmpty())
                        .forEach(guid ->
                                desk.run(EntityCommands.delete(List.of(guid)).during("all")));
                assertThat(desk.texts().get(path)).contains("\"entities\": []");

                desk.editor.undo();

                assertThat(desk.texts()).isEqualTo(original);
                assertThat(Desk.texts(desk.settle())).isEqualTo(original);
            }
        }
    }
}
