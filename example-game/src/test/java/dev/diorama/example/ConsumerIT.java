package dev.diorama.example;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the manual's first game, which the build has just compiled and run as a Maven project of its own. */
class ConsumerIT {
    private static final String VERSION = System.getProperty("diorama.version");
    private static final Path SOURCE = Path.of("../docs/first-game");

    @Test
    void itPrintsWhatTheManualSays() throws IOException {
        assertThat(Files.readAllLines(Path.of("target/consumer/build.log"))).contains("The boat is at x = 7.0");
        assertThat(blocks("text")).containsExactly("The boat is at x = 7.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotations", "processor", "runtime"})
    void itUsedTheJarsOfThisBuild(String module) throws IOException {
        String jar = "diorama-" + module + "-" + VERSION + ".jar";
        Path used = Path.of("target/consumer-repository/dev/diorama/diorama-" + module, VERSION, jar);
        assertThat(Files.mismatch(used, Path.of("..", module, "target", jar))).isEqualTo(-1);
    }

    @Test
    void itNamesOnlyTheRuntimeAndTheProcessorOfThisVersion() throws IOException {
        assertThat(matches(
                        "<artifactId>(diorama-\\w+</artifactId> <version>[^<]*)", squeezed(SOURCE.resolve("pom.xml"))))
                .containsExactly(
                        "diorama-runtime</artifactId> <version>" + VERSION,
                        "diorama-processor</artifactId> <version>" + VERSION);
        assertThat(blocks("kotlin").get(0)).contains("diorama-runtime:" + VERSION);
    }

    @Test
    void theManualShowsItsPomAndItsScene() throws IOException {
        assertThat(blocks("xml")).isNotEmpty();
        for (String block : blocks("xml")) {
            assertThat(squeezed(SOURCE.resolve("pom.xml"))).contains(block);
        }
        assertThat(blocks("json")).containsExactly(squeezed(SOURCE.resolve("project/scenes/harbour.scene.json")));
    }

    private static List<String> blocks(String language) throws IOException {
        return matches("```" + language + " (.*?) ```", squeezed(Path.of("../docs/first-game.md")));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String squeezed(Path file) throws IOException {
        return Files.readString(file).replaceAll("\\s+", " ").strip();
    }
}
