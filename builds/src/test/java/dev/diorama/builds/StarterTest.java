package dev.diorama.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the manual's starter, and plays it in a window. */
class StarterTest {
    @TempDir
    static Path folder;

    private static Workspace game;

    @BeforeAll
    static void build() throws Exception {
        game = new Workspace(folder).copyOf("../docs/starter");
        game.gradle("build", "installDist", "tiledTypes").success();
    }

    private static List<String> jars() throws IOException {
        try (Stream<Path> jars = Files.list(folder.resolve("lwjgl3/build/install/lwjgl3/lib"))) {
            return jars.map(Path::toString).sorted().toList();
        }
    }

    /** Presses F5 until the save holds a text. */
    private static void play(Path save, String wanted, Callable<?> onceOpen, String... command) throws Exception {
        Files.deleteIfExists(save);
        Process running = game.start(command);
        try {
            String window = "";
            while (window.isEmpty()) {
                requireAlive(running, command);
                window = game.run("xdotool", "sleep", "0.3", "search", "--onlyvisible", "--name", "^Starter$")
                        .output()
                        .strip();
            }
            game.run("xdotool", "windowfocus", window, "keydown", "Right");
            for (boolean isFirst = true; !Files.exists(save) || !textOf(save).contains(wanted); ) {
                requireAlive(running, command);
                game.run("xdotool", "windowfocus", window, "keydown", "Right", "key", "F5", "sleep", "0.4");
                if (isFirst && Files.exists(save)) {
                    onceOpen.call();
                    isFirst = false;
                }
            }
        } finally {
            game.run("xdotool", "keyup", "Right");
            running.descendants().forEach(ProcessHandle::destroy);
            running.destroy();
            running.waitFor();
            while (game.run("xdotool", "sleep", "0.2", "search", "--name", "^Starter$")
                            .code()
                    == 0) {
                Thread.onSpinWait();
            }
        }
    }

    private static void requireAlive(Process running, String[] command) throws IOException {
        String log = Files.readString(folder.resolve(Path.of(command[0]).getFileName() + ".log"));
        assertWithMessage("%s", log).that(running.isAlive()).isTrue();
    }

    private static String textOf(Path save) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(save))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static void walkThroughTheDoor(String classpath) throws Exception {
        play(
                folder.resolve("saves/slot-quick.save"),
                "West door",
                () -> 0,
                Workspace.JAVA,
                "-cp",
                classpath,
                "com.example.Launcher");
    }

    @Test
    void theShippedGameWalksThroughADoorAndSaves() throws Exception {
        assertThat(jars().stream().filter(jar -> jar.contains("diorama-tools"))).isEmpty();
        assertThat(Files.readString(folder.resolve("propertytypes.json"))).contains("\"name\": \"hero\"");
        walkThroughTheDoor(String.join(File.pathSeparator, jars()));
    }

    @Test
    void devModeTakesUpAMapThatIsSaved() throws Exception {
        Callable<?> rename = () -> {
            game.replace("assets/scenes/hall.tmx", "From the yard", "From the garden");
            game.replace("assets/scenes/yard.tmx", "West door", "West garden door");
            return 0;
        };
        play(folder.resolve("lwjgl3/saves/slot-quick.save"), "garden", rename, Workspace.gradleCommand("dev"));
    }

    @Test
    void aBadMapFailsTheBuild(@TempDir Path other) throws Exception {
        Workspace broken = new Workspace(other).copyOf("../docs/starter");
        broken.replace("assets/scenes/hall.tmx", "yard.tmx", "yord.tmx");

        Workspace.Ended failed = broken.gradle("check");
        assertThat(failed.code()).isNotEqualTo(0);
        assertThat(failed.output()).containsMatch("hall.tmx:\\d+:1: missing-file: object 2 \"East door\"");
    }

    /** As Android's build does: libraries bring their rules, and the game adds only its way in. */
    @Test
    void r8NeedsNoRulesButThoseInTheJars() throws Exception {
        List<String> shrunk = jars().stream()
                .filter(jar -> !jar.matches(".*/(gdx|lwjgl-|jlayer|jorbis)[^/]*"))
                .toList();
        List<String> kept = jars().stream().filter(jar -> !shrunk.contains(jar)).toList();
        StringBuilder rules = new StringBuilder("-keep class com.example.Launcher { public static void main(...); }\n");
        for (String jar : shrunk) {
            try (ZipFile zip = new ZipFile(jar)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().matches("META-INF/proguard/.+")) {
                        rules.append(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                    }
                }
            }
        }
        game.write("rules.pro", rules.toString());
        for (List<String> target : List.of(
                List.of("--min-api", "26", "--output", "android.zip"),
                List.of("--classfile", "--output", "shrunk.jar"))) {
            List<String> command = new ArrayList<>(List.of(
                    Workspace.JAVA,
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "com.android.tools.r8.R8",
                    "--release",
                    "--lib",
                    System.getProperty("java.home"),
                    "--pg-conf",
                    "rules.pro"));
            command.addAll(target);
            kept.forEach(jar -> command.addAll(List.of("--classpath", jar)));
            command.addAll(shrunk);
            game.run(command.toArray(String[]::new)).success();
        }

        walkThroughTheDoor("shrunk.jar" + File.pathSeparator + String.join(File.pathSeparator, kept));
    }
}
