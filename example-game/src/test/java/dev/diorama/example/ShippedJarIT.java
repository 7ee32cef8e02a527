package dev.diorama.example;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The packaged game, as built and after ProGuard. Anything that relied on reflection would fail the latter. */
@EnabledIfSystemProperty(named = "proguard", matches = "true", disabledReason = "it is slow; pass -Dproguard")
class ShippedJarIT {
    private static final Path PLAIN = Path.of("target/lantern.jar").toAbsolutePath();
    private static final Path SHRUNK = Path.of("target/lantern-shrunk.jar").toAbsolutePath();

    @TempDir
    Path folder;

    @BeforeAll
    static void shrink(@TempDir Path work) throws Exception {
        // ProGuard needs the JDK's classes as files, and not every JDK comes with jmods.
        String image =
                Path.of(System.getProperty("java.home"), "lib", "modules").toString();
        Jdk.run(work, "jimage", "extract", "--include", "regex:/java.((base|logging)/java|xml/(javax|org))/.*", image);
        Files.deleteIfExists(SHRUNK);
        Files.copy(Path.of("proguard.pro"), work.resolve("rules.pro"));
        Jdk.run(
                work,
                "java",
                "-XX:TieredStopAtLevel=1",
                "-classpath",
                System.getProperty("java.class.path"),
                "proguard.ProGuard",
                "-include rules.pro -libraryjars java.base -libraryjars java.logging -libraryjars java.xml",
                "-injars '" + PLAIN + "' -outjars '" + SHRUNK + "'");
    }

    @Test
    void theJarCarriesTheRuntimeAndNoTools() throws IOException {
        List<String> classes = classesIn(PLAIN);
        assertThat(classes).contains("dev/diorama/scene/SceneManager.class");
        assertThat(classes.stream().filter(name -> name.matches("(dev/diorama/(tools|processor|example/dev)|io)/.*")))
                .isEmpty();
    }

    @Test
    void theJarHoldsItsScenesCooked() throws IOException {
        try (ZipFile zip = new ZipFile(PLAIN.toFile())) {
            assertThat(zip.getEntry("lantern/scenes/moor.scene.json.cooked")).isNotNull();
            assertThat(zip.stream().filter(entry -> entry.getName().endsWith(".scene.json")))
                    .isEmpty();
        }
    }

    @Test
    void proGuardLeftNoNameButMain() throws IOException {
        assertThat(classesIn(SHRUNK).stream()
                        .filter(name -> !name.matches("(com/badlogic|org/lwjgl)/.*"))
                        .filter(name -> !name.matches("(.*/)?[a-zA-Z]{1,3}(\\$[a-zA-Z0-9]{1,2})*\\.class")))
                .containsExactly("dev/diorama/example/Main.class");
    }

    @Test
    void theShrunkJarTellsTheSameStory() throws Exception {
        assertThat(play(SHRUNK, "--script"))
                .containsExactlyElementsIn(GameTest.story())
                .inOrder();
    }

    @Test
    void theShrunkJarGoesOnFromASaveOfThePlainOne() throws Exception {
        List<String> story = play(PLAIN, "--script");
        assertThat(story).containsExactlyElementsIn(GameTest.story()).inOrder();

        assertThat(play(SHRUNK, "--script-from-save"))
                .containsExactlyElementsIn(story.subList(story.indexOf("  Loaded.") - 1, story.size()))
                .inOrder();
    }

    private List<String> play(Path jar, String mode) throws Exception {
        return Jdk.run(folder, "java", "-Djava.io.tmpdir=.", "-jar", jar.toString(), mode);
    }

    private static List<String> classesIn(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList();
        }
    }
}
