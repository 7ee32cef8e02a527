package dev.diorama.jmh.scene;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.diorama.asset.AssetSource;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.trait.TraitSet;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A game's folder, made for one benchmark. Levels are written without the runtime, so a fresh JVM stays cold. */
public final class Project implements AutoCloseable {
    private static final String[] ENTRY = """
                {
                  "name": "?",
                  "traits": {
                    "EntityAttributes": {
                      "name": "?",
                      "isActive": true,
                      "sortOrder": 0,
                      "parentId": "",
                      "layer": "",
                      "guid": "?",
                      "editorFolder": ""
                    },
                    "Follow": {
                      "targetId": "?",
                      "speed": ?
                    },
                    "Health": {
                      "current": ?,
                      "max": 100
                    },
                    "Transform": {
                      "x": ?,
                      "y": ?,
                      "z": ?,
                      "rx": 0,
                      "ry": ?,
                      "rz": 0,
                      "sx": 1,
                      "sy": 1,
                      "sz": 1
                    },
                    "Velocity": {
                      "x": ?,
                      "y": ?,
                      "z": ?
                    }
                  }
                }\
            """.split("\\?", -1);

    public final Path root;

    public Project() throws IOException {
        root = Files.createTempDirectory("diorama-benchmark");
        Files.createDirectory(root.resolve("scenes"));
    }

    /** A finding would mean that the benchmark measures something else, so it fails the run. */
    private SceneManagerBuilder builder(TraitSet traits) {
        return builder(AssetSource.folder(root), traits);
    }

    static SceneManagerBuilder builder(AssetSource files, TraitSet traits) {
        return SceneManager.builder(files).traits(traits).problems(problem -> {
            throw new AssertionError(problem);
        });
    }

    SceneManager manager() {
        return builder(BenchTraits.ALL).build();
    }

    /** Builds a level in code, saves it, and gives another manager that has loaded it from its file. */
    public SceneManager loaded(TraitSet traits, Consumer<SceneManager> author) {
        try (SceneManager editor = builder(traits).build()) {
            editor.loadNow("built", LoadOptions.defaults().preloaded("{\"version\": 12, \"entities\": []}"));
            author.accept(editor);
            editor.save();
        }
        SceneManager scenes = builder(traits).build();
        scenes.loadNow("built");
        return scenes;
    }

    /** With its default workers, or else doing everything on the calling thread. */
    SceneManager manager(boolean oneCore) {
        return oneCore ? builder(BenchTraits.ALL).workers(Runnable::run).build() : manager();
    }

    /** Writes a level of {@link Actor}s, byte for byte as Diorama saves it. */
    Path level(String name, int entities) throws IOException {
        Path file = root.resolve("scenes/" + name + ".scene.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\n  \"id\": \"" + Actor.of(name, -1, 1).guid()
                    + "\",\n  \"version\": 12,\n  \"resources\": [],\n  \"entities\": [\n");
            for (int index = 0; index < entities; index++) {
                Actor actor = Actor.of(name, index, entities);
                out.write(entry(actor, Actor.of(name, actor.target(), entities).guid()));
                out.write(index + 1 < entities ? ",\n" : "\n");
            }
            out.write("  ]\n}\n");
        }
        return file;
    }

    private static String entry(Actor actor, String target) {
        String[] values = {
            actor.name(),
            actor.name(),
            actor.guid(),
            target,
            text(actor.speed()),
            Integer.toString(actor.health().current()),
            text(actor.pose().x()),
            text(actor.pose().y()),
            text(actor.pose().z()),
            text(actor.pose().ry()),
            text(actor.velocity().x()),
            text(actor.velocity().y()),
            text(actor.velocity().z())
        };
        StringBuilder entry = new StringBuilder(1024).append(ENTRY[0]);
        for (int at = 0; at < values.length; at++) {
            entry.append(values[at]).append(ENTRY[at + 1]);
        }
        return entry.toString();
    }

    private static String text(float number) {
        return number == (int) number ? Integer.toString((int) number) : NumberOutput.toString(number, true);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
