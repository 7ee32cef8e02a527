package dev.diorama.hierarchy;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformRef;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.scene.SceneManager;
import dev.diorama.testgame.GameFolder;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PropagationTest {
    @Each
    static void read(WorldPose pose, @Self long entity, Map<Long, Matrix4f> poses) {
        poses.put(entity, pose.matrix(new Matrix4f()));
    }

    @Each
    static void drift(TransformRef transform) {
        transform.x(transform.x() + 0.125f);
    }

    private static Map<Long, Matrix4f> cachedPoses(World world) {
        Map<Long, Matrix4f> poses = new HashMap<>();
        PropagationTestLoops.read(world, poses);
        return poses;
    }

    private static World newWorld() {
        return new World(TraitRegistry.of(CoreTraits.ALL));
    }

    private static Matrix4d expected(World world, long entity) {
        Transform t = world.get(entity, Transform.class);
        long parent = SceneGraph.of(world).parent(entity);
        return (world.has(parent, Transform.class) ? expected(world, parent) : new Matrix4d())
                .translate(t.x(), t.y(), t.z())
                .rotateX(t.rx())
                .rotateY(t.ry())
                .rotateZ(t.rz())
                .scale(t.sx(), t.sy(), t.sz());
    }

    private static void assertClose(String what, Matrix4f actual, double[] expected) {
        float[] values = actual.get(new float[16]);
        double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        for (int at = 0; at < 16; at++) {
            assertWithMessage("%s[%s]", what, at)
                    .that((double) values[at])
                    .isWithin(1e-4 * scale)
                    .of(expected[at]);
        }
    }

    private static Transform randomPose(Random random) {
        return new Transform(
                random.nextFloat(-5, 5),
                random.nextFloat(-5, 5),
                random.nextFloat(-5, 5),
                random.nextFloat(-7, 7),
                random.nextFloat(-7, 7),
                random.nextFloat(-7, 7),
                random.nextFloat(0.8f, 1.2f),
                -random.nextFloat(0.8f, 1.2f),
                random.nextFloat(0.8f, 1.2f));
    }

    @Test
    void theSampleForestMatchesItsMatrices() {
        Path folder = GameFolder.samples().resolve("transforms");
        SceneManager scenes = SceneManager.builder(folder).build();
        scenes.loadNow("forest.scene.json");
        JsonNode matrices = JsonTrees.parse(AssetSource.folder(folder), "forest.expected.json");
        Map<Long, Matrix4f> poses = cachedPoses(scenes.world());

        assertThat(poses).hasSize(matrices.size());
        matrices.properties()
                .forEach(entry -> assertClose(
                        entry.getKey(),
                        poses.get(scenes.world().findByGuid(entry.getKey())),
                        entry.getValue()
                                .valueStream()
                                .mapToDouble(JsonNode::doubleValue)
                                .toArray()));
    }

    @Test
    void randomEditsKeepCachedAndAskedPosesRight() {
        Random random = new Random(11);
        World world = newWorld();
        SceneGraph graph = SceneGraph.of(world);
        List<Long> entities = new ArrayList<>();
        for (int step = 0; step < 4000; step++) {
            entities.removeIf(entity -> !world.isAlive(entity));
            long one = entities.isEmpty() ? world.spawn() : entities.get(random.nextInt(entities.size()));
            long other = entities.isEmpty() || random.nextInt(4) == 0
                    ? World.NONE
                    : entities.get(random.nextInt(entities.size()));
            switch (random.nextInt(9)) {
                case 0, 1, 2 -> entities.add(world.spawnChild(other, randomPose(random)));
                case 3 -> world.set(one, randomPose(random));
                case 4 -> world.remove(one, Transform.class);
                case 5 -> world.destroy(graph.subtree(one).length < 4 ? one : World.NONE);
                case 6 -> {
                    if (Arrays.stream(graph.subtree(one)).noneMatch(below -> below == other)) {
                        graph.setParentKeepingLocal(one, other);
                    }
                }
                case 7 -> {
                    if (world.has(one, Transform.class)) {
                        assertClose(
                                "asked at " + step,
                                graph.worldMatrix(one, new Matrix4f()),
                                expected(world, one).get(new double[16]));
                    }
                }
                default -> graph.propagate();
            }
            if (step % 200 == 0) {
                cachedPoses(world)
                        .forEach((entity, pose) -> assertClose(
                                "cached", pose, expected(world, entity).get(new double[16])));
                PropagationTestLoops.drift(world);
            }
        }
    }

    @Test
    void twoThreadsGiveTheSameBitsAsOne() {
        List<Map<Long, Matrix4f>> results = new ArrayList<>();
        for (int threads = 1; threads <= 2; threads++) {
            Random random = new Random(3);
            World world = newWorld();
            SceneGraph.of(world).setPropagationThreads(threads);
            long[] entities = new long[5000];
            for (int at = 0; at < entities.length; at++) {
                entities[at] =
                        world.spawnChild(at < 100 ? World.NONE : entities[random.nextInt(at)], randomPose(random));
            }
            results.add(cachedPoses(world));
        }

        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    @Test
    void largeFramesStayRightWhenSomeChildrenPrecedeTheirParents() {
        Random random = new Random(5);
        World world = newWorld();
        SceneGraph graph = SceneGraph.of(world);
        long[] entities = new long[6000];
        for (int at = 0; at < entities.length; at++) {
            entities[at] = world.spawnChild(
                    at % 20 == 0 ? World.NONE : entities[at - 1 - random.nextInt(at % 20)], randomPose(random));
        }
        for (int frame = 0; frame < 12; frame++) {
            graph.setPropagationThreads(1 + frame % 3);
            for (int edit = 0; edit < (frame % 2 == 0 ? 700 : 40); edit++) {
                world.set(entities[random.nextInt(entities.length)], randomPose(random));
            }
            for (int edit = 0; edit < 8; edit++) {
                world.remove(entities[random.nextInt(entities.length)], Transform.class);
                long child = entities[random.nextInt(entities.length)];
                long parent = entities[random.nextInt(entities.length)];
                if (Arrays.stream(graph.subtree(child)).noneMatch(below -> below == parent)) {
                    graph.setParentKeepingLocal(child, parent);
                }
            }
            cachedPoses(world)
                    .forEach((entity, pose) ->
                            assertClose("cached", pose, expected(world, entity).get(new double[16])));
        }
    }

    @Test
    void anglesOfAnySizeAreRightAndZeroIsExact() {
        World world = newWorld();
        for (float angle :
                new float[] {1e-6f, (float) Math.PI, -100.5f, 123456.5f, 0x1.bp29f, 0x1.5p41f, -Float.MAX_VALUE}) {
            Matrix4f pose = SceneGraph.of(world)
                    .worldMatrix(world.spawn(new Transform(0, 0, 0, 0, 0, angle, 1, 1, 1)), new Matrix4f());
            assertThat((double) pose.m00()).isWithin(1e-6).of(Math.cos(angle));
            assertThat((double) pose.m01()).isWithin(1e-6).of(Math.sin(angle));
        }
        assertThat(SceneGraph.of(world).worldMatrix(world.spawn(Transform.at(0, 0, 0)), new Matrix4f()))
                .isEqualTo(new Matrix4f());
    }

    @Test
    void aChainOfAHundredThousandNeedsNoStack() {
        World world = newWorld();
        long root = world.spawn(Transform.at(1, 0, 0));
        long tip = root;
        for (int depth = 1; depth < 100_000; depth++) {
            tip = world.spawnChild(tip, Transform.at(1, 0, 0));
        }

        assertThat(SceneGraph.of(world).worldPosition(tip, new Vector3f()).x).isEqualTo(100_000f);
        world.setActive(root, false);
        assertThat(world.isActiveInHierarchy(tip)).isFalse();
        world.destroy(root);
        assertThat(world.size()).isEqualTo(0);
    }
}
