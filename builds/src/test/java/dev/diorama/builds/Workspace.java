package dev.diorama.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A user's project, in a folder outside the checkout. */
record Workspace(Path root) {
    static final String VERSION = System.getProperty("diorama.version");
    static final String REPOSITORY = "-Dmaven.repo.local=" + System.getProperty("diorama.repository");
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    record Ended(int code, String output) {
        String success() {
            assertWithMessage("%s", output).that(code).isEqualTo(0);
            return output;
        }
    }

    Workspace copyOf(String folder) throws IOException {
        Path source = Path.of(folder);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(source.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return this;
    }

    void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    void replace(String path, String old, String replacement) throws IOException {
        String text = Files.readString(root.resolve(path));
        assertThat(text).contains(old);
        write(path, text.replace(old, replacement));
    }

    Process start(String... command) throws IOException {
        return new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        root.resolve(Path.of(command[0]).getFileName() + ".log").toFile())
                .start();
    }

    Ended run(String... command) throws IOException, InterruptedException {
        int code = start(command).waitFor();
        return new Ended(code, Files.readString(root.resolve(Path.of(command[0]).getFileName() + ".log")));
    }

    /** The daemon serves the next build, as for a user, and ends soon after the last. */
    static String[] gradleCommand(String... tasks) {
        return Stream.concat(
                        Stream.of(
                                "gradle",
                                "--quiet",
                                REPOSITORY,
                                "-PdioramaVersion=" + VERSION,
                                "-Dorg.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1",
                                "-Dorg.gradle.daemon.idletimeout=30000",
                                "-Pkotlin.compiler.execution.strategy=in-process"),
                        Stream.of(tasks))
                .toArray(String[]::new);
    }

    Ended gradle(String... tasks) throws IOException, InterruptedException {
        return run(gradleCommand(tasks));
    }
}
