package dev.diorama.jmh.scene;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.jmh.game.Follow;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.World;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.TearDown;

/** Fills a world with copies of a ten-entity tree, from a prefab or by hand. Emptying it again is not timed. */
@BenchmarkMode(Mode.AverageTime)
@SuppressWarnings("NullAway.Init")
public class Instantiate extends InProject {
    private static final String[] PARTS = {
        "Cart", "Front", "Front left", "Front right", "Middle", "Seat", "Driver", "Back", "Back left", "Back right"
    };

    SceneManager scenes;
    long[] roots;
    private World world;
    private Prefab prefab;

    @Override
    void prepare() throws IOException {
        project.level(LEVEL, 1);
        scenes = project.manager();
        scenes.loadNow(LEVEL);
        world = scenes.world();
        roots = new long[entities / PARTS.length];
        long model = spawnTree();
        scenes.prefabs().save(model, "prefabs/cart.prefab.json");
        world.destroy(model);
        prefab = scenes.await(scenes.prefabs().load("cart"));
    }

    @Benchmark
    public void fromPrefab() {
        for (int at = 0; at < roots.length; at++) {
            roots[at] = prefab.instantiate();
        }
    }

    @Benchmark
    public void byHand() {
        for (int at = 0; at < roots.length; at++) {
            roots[at] = spawnTree();
        }
    }

    private long spawnTree() {
        long root = world.spawn(EntityAttributes.named(PARTS[0]), Transform.at(0, 0, 0), new Health(10, 10));
        for (int part = 1; part < PARTS.length; part += 3) {
            long limb = world.spawnChild(
                    root, EntityAttributes.named(PARTS[part]), Transform.at((float) part, 0, 0), new Follow(root, 2));
            for (int tip = 1; tip <= 2; tip++) {
                world.spawnChild(
                        limb,
                        EntityAttributes.named(PARTS[part + tip]),
                        Transform.at(0, (float) tip, 0),
                        new Velocity(0, 0, 1));
            }
        }
        return root;
    }

    @TearDown(Level.Invocation)
    public void clear() {
        for (long root : roots) {
            world.destroy(root);
        }
    }
}
