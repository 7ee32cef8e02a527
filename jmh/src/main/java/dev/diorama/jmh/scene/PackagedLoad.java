package dev.diorama.jmh.scene;

import dev.diorama.jmh.Defaults;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Loads a packaged level into an empty world. */
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init")
public class PackagedLoad extends Defaults {
    @Param("PLAIN")
    public Packaged level;

    @Param("true")
    public boolean cooked;

    Path folder;

    @Setup(Level.Trial)
    public void pack() throws IOException {
        folder = level.folder(entities, cooked);
    }

    @Benchmark
    public SceneManager oneCore() {
        SceneManager scenes = Packaged.builder(folder).workers(Runnable::run).build();
        scenes.loadNow(InProject.LEVEL);
        return scenes;
    }

    /** As {@link FirstScene}. */
    @Benchmark
    public SceneManager first() {
        SceneManager scenes = Packaged.builder(folder).build();
        scenes.loadNow(InProject.LEVEL);
        return scenes;
    }
}
