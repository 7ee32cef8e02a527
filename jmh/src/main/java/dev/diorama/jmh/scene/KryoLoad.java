package dev.diorama.jmh.scene;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;

/** Reads the {@code load} row's level from a file of Kryo's. */
@SuppressWarnings("NullAway.Init")
public class KryoLoad extends InProject {
    private final Kryo kryo = KryoActors.kryo();
    private Path file;

    @Override
    void prepare() throws IOException {
        KryoActors.Named[] actors = new KryoActors.Named[entities];
        Arrays.setAll(actors, index -> KryoActors.namedOf(Actor.of(LEVEL, index, entities)));
        file = project.root.resolve("level.kryo");
        try (Output out = new Output(Files.newOutputStream(file))) {
            kryo.writeObject(out, actors);
        }
    }

    @Benchmark
    public Object[] load() throws IOException {
        try (Input in = new Input(Files.newInputStream(file), 1 << 16)) {
            return kryo.readObject(in, KryoActors.Named[].class);
        }
    }
}
