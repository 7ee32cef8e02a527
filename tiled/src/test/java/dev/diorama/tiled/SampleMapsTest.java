package dev.diorama.tiled;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.diorama.asset.AssetSource;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.SceneManager;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleMapsTest {
    private static final Path SAMPLES = Path.of("../../shared/samples/tiled");

    /** The scene's entities, less the guid of the map's own file. */
    private static String load(Path map) {
        String path = SAMPLES.relativize(map).toString().replace(File.separatorChar, '/');
        AssetSource oneSpelling = file -> {
            if (file.matches(".*\\.tm[xj]") && !file.equals(path)) {
                throw new NoSuchFileException(file);
            }
            return Files.newInputStream(SAMPLES.resolve(file));
        };
        try (SceneManager scenes = SceneManager.builder(oneSpelling)
                .importer(Tiled.MAPS)
                .problems(inTheResult -> {})
                .build()) {
            LoadResult result = scenes.loadNow(path.replaceFirst("\\.tm.$", ".scene.json"));
            assertWithMessage(path)
                    .that(result.warnings().stream()
                            .filter(found -> !found.code().equals("missing-image"))
                            .toList())
                    .isEmpty();
            return new String(scenes.toJson(result.scene()), StandardCharsets.UTF_8)
                    .replaceAll("\"(map|path)\": \"[-0-9a-f]{36}\"", "");
        }
    }

    @Test
    void everyMapLoadsAndBothSpellingsGiveOneWorld() throws IOException {
        assumeTrue(Files.isDirectory(SAMPLES), "the samples are not beside this checkout");
        int pairs = 0;
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            for (Path map : files.filter(file -> file.toString().endsWith(".tmx"))
                    .sorted()
                    .toList()) {
                String world = load(map);
                Path json = map.resolveSibling(map.getFileName().toString().replace(".tmx", ".tmj"));
                if (Files.exists(json)) {
                    assertWithMessage("%s", json).that(load(json)).isEqualTo(world);
                    pairs++;
                }
            }
        }
        assertThat(pairs).isGreaterThan(15);
    }
}
