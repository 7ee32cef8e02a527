package dev.diorama.hierarchy;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.annotations.Each;
import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class DeepChainsTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));
    private final SceneGraph graph = SceneGraph.of(world);

    @Each
    static void listAngles(WorldPose pose, List<float[]> seen) {
        Matrix4f matrix = pose.matrix(new Matrix4f());
        seen.add(new float[] {pose.angle(), (float) Math.atan2(matrix.m01(), matrix.m00())});
    }

    private static Transform pose(Random random) {
        return new Transform(
                random.nextFloat(), 0, 0, random.nextInt(50) == 0 ? 0.1f : 0, 0, random.nextInt(3) * 0.01f, 1, 1, 1);
    }

    private Matrix4f climb(long entity) {
        Matrix4f matrix = new Matrix4f();
        for (long above = entity; world.has(above, Transform.class); above = graph.parent(above)) {
            Transform local = world.get(above, Transform.class);
            matrix.mulLocal(new Matrix4f()
                    .translation(local.x(), local.y(), local.z())
                    .rotateXYZ(local.rx(), local.ry(), local.rz()));
        }
        return matrix;
    }

    @Test
    void aDeepPoseIsRightAfterEveryKindOfChange() {
        Random random = new Random(2);
        List<Long> links = new ArrayList<>(List.of(world.spawn(pose(random))));
        for (int step = 0; step < 3000; step++) {
            int at = random.nextInt(links.size());
            switch (links.size() < 300 ? 0 : random.nextInt(12)) {
                case 0 -> links.add(world.spawnChild(links.get(links.size() - 1), pose(random)));
                case 1 -> world.destroy(links.remove(links.size() - 1));
                case 2 -> graph.setParent(links.get(at), at < 3 ? World.NONE : links.get(at - 1 - random.nextInt(2)));
                case 3 -> graph.propagate();
                case 4 -> world.remove(links.get(at % 20), Transform.class);
                case 5, 6 -> world.set(links.get(at % 20), pose(random));
                default -> world.set(links.get(at), pose(random));
            }
            long asked = links.get(random.nextInt(links.size()));
            if (world.has(asked, Transform.class)) {
                assertWithMessage("step %s", step)
                        .that(graph.worldMatrix(asked, new Matrix4f()).equals(climb(asked), 0.02f))
                        .isTrue();
            }
        }
    }

    @Test
    void anAngleIsThatOfTheMatrixAllRoundTheCircle() {
        for (int step = -4000; step <= 4000; step++) {
            world.spawn(
                    new Transform(0, 0, 0, 0, 0, (float) (step * Math.PI / 4000), step % 2 == 0 ? 1e-20f : -3, 1, 1));
        }
        List<float[]> seen = new ArrayList<>();
        DeepChainsTestLoops.listAngles(world, seen);

        assertThat(seen).hasSize(8001);
        seen.forEach(angles -> assertThat(angles[0])
                .isWithin(Math.max(1e-7f, Math.ulp(angles[1])))
                .of(angles[1]));
    }
}
