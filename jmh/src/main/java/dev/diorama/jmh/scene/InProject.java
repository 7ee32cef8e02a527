package dev.diorama.jmh.scene;

import dev.diorama.jmh.Defaults;
import java.io.IOException;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A benchmark with a game's folder. Each call is long, so each is timed alone. */
@BenchmarkMode(Mode.SingleShotTime)
@SuppressWarnings("NullAway.Init")
public abstract class InProject extends Defaults {
    static final String LEVEL = "level";
    static final float DT = 1 / 60f;

    Project project;

    @Setup
    public void open() throws IOException {
        project = new Project();
        prepare();
    }

    abstract void prepare() throws IOException;

    @TearDown
    public void close() throws IOException {
        project.close();
    }
}
