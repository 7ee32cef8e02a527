package dev.diorama.jmh.scene;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** The latest frame of the first background swap in a JVM, which follows the blocking load of its first level. */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class FirstSwap extends InProject {
    private Stage stage;

    @Override
    void prepare() throws IOException {
        stage = new Stage(project, LEVEL, entities);
    }

    @Benchmark
    public void latestFrame(Reading nanos) {
        stage.startSystems();
        nanos.reading = (double) stage.latestFrame(stage::swap);
    }
}
