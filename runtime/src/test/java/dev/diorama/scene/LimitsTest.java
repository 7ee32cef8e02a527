package dev.diorama.scene;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.nestedRow;
import static dev.diorama.testgame.GameFolder.row;

import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.ChildJvm;
import dev.diorama.testgame.GameFolder;
import dev.diorama.world.World;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    private GameFolder game;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        game = new GameFolder(folder);
    }

    private static final class EndlessSpaces extends InputStream {
        @Override
        public int read() {
            return ' ';
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            Arrays.fill(buffer, offset, offset + length, (byte) ' ');
            return length;
        }
    }

    /** Prints how each load ends. */
    public static final class Loader {
        public static void main(String[] arguments) {
            SceneManager scenes =
                    new GameFolder(Path.of(arguments[0])).builder().build();
            List.of(arguments).subList(1, arguments.length).forEach(scene -> report(scenes, scene));
            report(SceneManager.builder(path -> new EndlessSpaces()).build(), "endless.json");
        }

        private static void report(SceneManager scenes, String scene) {
            try {
                System.out.println(scenes.loadNow(scene).scene() + " loaded");
            } catch (ProblemException refusal) {
                System.out.println(refusal.getMessage());
            }
        }

        private Loader() {}
    }

    @Test
    void eachLimitIsRefusedByNameInASmallHeap() throws IOException, InterruptedException {
        game.scene("json", "{'traits':{'Odd':" + "[".repeat(300) + "]".repeat(300) + "}}");
        for (int depth = 1; depth <= 65; depth++) {
            game.prefab(
                    "deep" + depth,
                    row(1, 0, "", ""),
                    depth == 1 ? row(2, 1, "", "") : nestedRow(2, 1, "deep" + (depth - 1), ""));
        }
        game.scene("deepest", instance("g", "deep64", ""));
        game.scene("nesting", instance("g", "deep65", ""));
        for (int depth = 1; depth <= 40; depth++) {
            String inner = "wide" + (depth - 1);
            game.prefab("wide" + depth, row(1, 0, "", ""), nestedRow(2, 1, inner, ""), nestedRow(3, 1, inner, ""));
        }
        game.scene("expansion", instance("g", "wide40", ""));
        try (BufferedWriter out = Files.newBufferedWriter(game.root.resolve("scenes/entries.scene.json"))) {
            out.write("{\"id\":\"e\",\"version\":12,\"entities\":[" + "{},".repeat(16_000_000) + "{}]}");
        }

        List<String> lines = ChildJvm.run(
                        List.of("-Xmx256m"),
                        Loader.class,
                        game.root.toString(),
                        "json",
                        "nesting",
                        "expansion",
                        "entries",
                        "deepest")
                .lines()
                .toList();

        assertThat(lines.get(0)).containsMatch("limit-exceeded.*200");
        assertThat(lines.get(1)).containsMatch("limit-exceeded.*64");
        assertThat(lines.get(2)).containsMatch("limit-exceeded.*16000000");
        assertThat(lines.get(3)).containsMatch("limit-exceeded.*16 million");
        assertThat(lines.get(4)).isEqualTo("deepest loaded");
        assertThat(lines.get(5)).containsMatch("limit-exceeded.*2 GiB");
    }

    @Test
    void aHierarchyAHundredThousandDeepLoadsPropagatesSavesAndIsDestroyed() {
        game.prefab("stem", row(1, 0, "stem", "'Transform':{}"));
        game.scene(
                "vine",
                IntStream.rangeClosed(0, 100_000)
                        .map(depth -> 100_000 - depth)
                        .mapToObj(depth -> depth == 0
                                ? instance("0", "stem", "")
                                : GameFolder.entity("" + depth, "" + (depth - 1), "'Transform':{'x':1}"))
                        .toArray(String[]::new));
        SceneManager scenes = game.load("vine");
        scenes.save();
        scenes.loadNow("vine");
        World world = scenes.world();

        assertThat(scenes.graph().worldPosition(world.findByGuid("100000"), new Vector3f()).x)
                .isEqualTo(100_000f);
        world.destroy(world.findByGuid("0"));
        assertThat(world.size()).isEqualTo(1);
    }
}
