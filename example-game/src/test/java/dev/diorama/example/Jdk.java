package dev.diorama.example;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the programs of the JDK that runs the tests. */
final class Jdk {
    private Jdk() {}

    /** Runs one in a folder, expects success, and gives the lines of its standard output. */
    static List<String> run(Path folder, String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", program).toString());
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertWithMessage("%s ends", program)
                    .that(process.waitFor(3, TimeUnit.MINUTES))
                    .isTrue();
            assertWithMessage("%s%s", Files.readString(out), Files.readString(err))
                    .that(process.exitValue())
                    .isEqualTo(0);
            return Files.readAllLines(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
