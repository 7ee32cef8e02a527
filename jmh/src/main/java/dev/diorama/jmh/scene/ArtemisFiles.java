package dev.diorama.jmh.scene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** The work of {@link Load} and {@link Save} in artemis-odb, with its own file of the same level. */
@SuppressWarnings("NullAway.Init")
public class ArtemisFiles extends InProject {
    ArtemisLevel loaded;
    private ArtemisLevel full;
    private Path file;

    @Override
    void prepare() throws IOException {
        full = ArtemisLevel.of(LEVEL, entities);
        file = Files.write(project.root.resolve("artemis.json"), save());
    }

    @Setup(Level.Iteration)
    public void empty() {
        loaded = new ArtemisLevel(entities);
    }

    @Benchmark
    public void load() throws IOException {
        loaded.load(file);
    }

    @Benchmark
    public byte[] save() {
        return full.save();
    }
}
