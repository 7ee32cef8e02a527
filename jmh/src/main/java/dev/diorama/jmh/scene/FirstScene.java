package dev.diorama.jmh.scene;

import dev.diorama.scene.SceneManager;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** From a JVM's first call to Diorama until its first level is in the world. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class FirstScene extends InProject {
    @Override
    void prepare() throws IOException {
        project.level(LEVEL, entities);
    }

    @Benchmark
    public SceneManager load() {
        SceneManager scenes = project.manager();
        scenes.loadNow(LEVEL);
        return scenes;
    }
}
