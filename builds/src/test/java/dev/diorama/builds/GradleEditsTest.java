package dev.diorama.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradleEditsTest {
    private static final String IMPORTS = "package game; import dev.diorama.annotations.*;\n";

    private interface Edit {
        void make(Workspace game) throws IOException;
    }

    private static String source(String project, String name) {
        return project + "/src/main/java/game/" + name + ".java";
    }

    private static void create(Workspace game) throws IOException {
        game.write("settings.gradle", "include 'items', 'core'");
        game.write("build.gradle", """
                subprojects {
                    apply plugin: 'java-library'
                    repositories { mavenLocal { content { includeGroup 'dev.diorama' } }; mavenCentral() }
                    dependencies {
                        api "dev.diorama:diorama-runtime:$dioramaVersion"
                        annotationProcessor "dev.diorama:diorama-processor:$dioramaVersion"
                    }
                }
                project(':core') { dependencies { api project(':items') } }
                """);
        game.write(
                source("items", "Prices"), IMPORTS + "public class Prices { public static final String GEM = \"5\"; }");
        game.write(source("items", "Gem"), IMPORTS + "public record Gem(@Default(Prices.GEM) int price) {}");
        game.write(source("core", "Game"), IMPORTS + "@TraitModule public interface Game {}");
        game.write(
                source("core", "Limits"), IMPORTS + "class Limits { static final String HP = \"10\", SLOTS = \"3\"; }");
        game.write(source("core", "Helper"), IMPORTS + "class Helper { static int half(int n) { return n / 2; } }");
        game.write(
                source("core", "Pouch"),
                IMPORTS + "/** @param slots how many */ public record Pouch(@Default(Limits.SLOTS) int slots) {}");
        game.write(
                source("core", "Hero"),
                IMPORTS + "@Trait public record Hero(@Default(Limits.HP) int hp, Pouch pouch, Gem gem) {"
                        + " int half() { return Helper.half(hp); } }");
        game.write(
                source("core", "Rules"), IMPORTS + "class Rules { @Each static void heal(HeroRef hero, int by) {} }");
    }

    private static Map<String, String> outputOf(Workspace game) throws IOException {
        Map<String, String> output = new TreeMap<>();
        try (Stream<Path> files = Files.walk(game.root())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String path = game.root().relativize(file).toString();
                if (path.matches("\\w+/build/(classes|generated)/.*")) {
                    output.put(path, Files.readString(file, StandardCharsets.ISO_8859_1));
                }
            }
        }
        return output;
    }

    @Test
    void everyEditGivesWhatACleanBuildGives(@TempDir Path folder) throws Exception {
        Workspace edited = new Workspace(folder.resolve("edited"));
        Workspace clean = new Workspace(folder.resolve("clean"));
        List<Edit> edits = List.of(
                GradleEditsTest::create,
                game -> game.replace(source("core", "Helper"), "n / 2", "n >> 1"),
                game -> game.replace(source("core", "Limits"), "10", "20"),
                game -> game.replace(source("core", "Limits"), "\"3\"", "\"4\""),
                game -> game.replace(source("items", "Prices"), "5", "77"),
                game -> game.replace(source("core", "Hero"), "Gem gem", "Gem gem, int mana"),
                game -> game.write(source("core", "Cursed"), IMPORTS + "@Trait public record Cursed() {}"),
                game -> Files.delete(game.root().resolve(source("core", "Cursed"))));
        Map<String, String> before = Map.of();
        for (Edit edit : edits) {
            edit.make(edited);
            edit.make(clean);
            edited.gradle("classes").success();
            clean.gradle("clean", "classes").success();

            Map<String, String> expected = outputOf(clean);
            assertThat(before).isNotEqualTo(expected);
            Map<String, String> built = outputOf(edited);
            assertWithMessage("after edit %s", edits.indexOf(edit))
                    .that(built.keySet())
                    .isEqualTo(expected.keySet());
            assertThat(expected.keySet().stream()
                            .filter(path -> !expected.get(path).equals(built.get(path))))
                    .isEmpty();
            before = expected;
        }
    }
}
