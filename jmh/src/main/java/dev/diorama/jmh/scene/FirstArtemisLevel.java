package dev.diorama.jmh.scene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** {@link FirstScene} in artemis-odb. Another JVM writes the level, so that this one stays cold. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class FirstArtemisLevel extends InProject {
    /** Writes a level of a size to a file. */
    public static void main(String[] args) throws IOException {
        Files.write(
                Path.of(args[1]),
                ArtemisLevel.of(LEVEL, Integer.parseInt(args[0])).save());
    }

    private Path file() {
        return project.root.resolve("artemis.json");
    }

    @Override
    void prepare() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process writer = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FirstArtemisLevel.class.getName(),
                        Integer.toString(entities),
                        file().toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (writer.onExit().join().exitValue() != 0) {
            throw new IOException("The level could not be written.");
        }
    }

    @Benchmark
    public ArtemisLevel load() throws IOException {
        ArtemisLevel level = new ArtemisLevel(entities);
        level.load(file());
        return level;
    }
}
