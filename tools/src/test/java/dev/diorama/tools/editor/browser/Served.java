package dev.diorama.tools.editor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.tools.editor.isle.IsleFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built jar's {@code serve}, with the game's schema and none of its traits. Closing it kills it. */
final class Served implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/");

    final URI uri;

    /** What it printed until it was serving. */
    final List<String> said = new ArrayList<>();

    private final Process process;

    Served(IsleFolder folder, String... scene) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                "target/diorama.jar",
                "serve",
                "--port=0",
                "--root=" + folder.root,
                "--schema="
                        + Path.of("target/test-classes/META-INF/diorama/Isle.schema.json")
                                .toAbsolutePath()));
        List.of(scene).forEach(path -> command.add(folder.root.resolve(path).toString()));
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        uri = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))
                .lines()
                .peek(said::add)
                .map(ADDRESS::matcher)
                .filter(Matcher::find)
                .map(found -> URI.create(found.group()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The server ended with " + said));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
