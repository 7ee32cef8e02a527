package dev.diorama.jmh.scene;

import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Writes a level to memory, so that the disk's speed stays out of it. */
@SuppressWarnings("NullAway.Init")
public class Save extends InProject {
    @Param("false")
    public boolean oneCore;

    Path file;
    private SceneManager scenes;

    @Override
    void prepare() throws IOException {
        file = project.level(LEVEL, entities);
        scenes = project.manager(oneCore);
        scenes.loadNow(LEVEL);
    }

    @Benchmark
    public byte[] diorama() {
        return scenes.toJson(scenes.scene(LEVEL));
    }
}
