package dev.diorama.jmh.scene;

import com.fasterxml.jackson.core.JsonParser;
import dev.diorama.internal.json.Json;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Reads a level's file into an empty world, or only skips its tokens. */
@SuppressWarnings("NullAway.Init")
public class Load extends InProject {
    @Param("false")
    public boolean oneCore;

    SceneManager scenes;
    Path file;

    @Override
    void prepare() throws IOException {
        file = project.level(LEVEL, entities);
    }

    @Setup(Level.Iteration)
    public void empty() {
        scenes = project.manager(oneCore);
    }

    @Benchmark
    public int diorama() {
        scenes.loadNow(LEVEL);
        return scenes.world().size();
    }

    /** Takes the loader's own parser, so that its features cannot drift from the loader's. */
    @Benchmark
    public long skipTokens() throws IOException {
        try (JsonParser parser = Json.parser(Files.newInputStream(file))) {
            parser.nextToken();
            return parser.skipChildren().currentLocation().getByteOffset();
        }
    }
}
