package dev.diorama.hierarchy;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** World poses under zero, mirrored and uneven scales. */
class WorldSpaceTest {
    private static final float[] SCALES = {1, 1, 2, 0.25f, -1, -3, 0};

    private final World world = new World(TraitRegistry.of(CoreTraits.ALL));
    private final SceneGraph graph = SceneGraph.of(world);
    private final Random random = new Random(11);

    private float angle() {
        return random.nextInt(4) == 0 ? (float) (random.nextInt(5) * Math.PI / 2) : random.nextFloat() * 12 - 6;
    }

    private float scale(boolean mayBeZero) {
        return SCALES[random.nextInt(SCALES.length - (mayBeZero ? 0 : 1))];
    }

    private Transform pose(boolean mayBeZero) {
        return new Transform(
                angle(),
                angle(),
                angle(),
                angle(),
                angle(),
                angle(),
                scale(mayBeZero),
                scale(mayBeZero),
                scale(mayBeZero));
    }

    private long parent(boolean mayBeZero) {
        return world.spawnChild(random.nextBoolean() ? world.spawn(pose(mayBeZero)) : World.NONE, pose(mayBeZero));
    }

    private Quaternionf rotationOf(long entity) {
        return graph.worldRotation(entity, new Quaternionf());
    }

    private void assertPose(long entity, Vector3f position, Quaternionf rotation, Vector3f scale) {
        assertThat(graph.worldPosition(entity, new Vector3f()).distance(position))
                .isLessThan(0.01f);
        assertThat(Math.abs(rotationOf(entity).dot(rotation))).isWithin(1e-5f).of(1);
        assertThat(graph.worldScale(entity, new Vector3f()).distance(scale)).isLessThan(0.01f);
    }

    private static Quaternionf rotationIn(Transform pose) {
        return new Quaternionf(
                new Quaterniond().rotateX(pose.rx()).rotateY(pose.ry()).rotateZ(pose.rz()));
    }

    private void assertPose(long entity, Transform pose) {
        assertPose(
                entity,
                new Vector3f(pose.x(), pose.y(), pose.z()),
                rotationIn(pose),
                new Vector3f(pose.sx(), pose.sy(), pose.sz()));
    }

    @Test
    void anyPoseIsKeptUnderAnyParentAndComesBackHoweverOften() {
        for (int round = 0; round < 1000; round++) {
            Transform pose = pose(true);
            long entity = world.spawn(pose);
            boolean flat = round % 2 == 0;
            long parent = parent(flat);
            for (int trip = 0; trip < 10; trip++) {
                assertPose(entity, pose);
                graph.setParent(entity, parent);
                if (!flat) {
                    assertPose(entity, pose);
                }
                graph.setParent(entity, World.NONE);
            }
        }
    }

    @Test
    void rotationAndScaleMakeUpTheMatrixWhereNothingIsSheared() {
        for (int round = 0; round < 1000; round++) {
            long mirror = world.spawn(new Transform(
                    1,
                    2,
                    3,
                    angle(),
                    angle(),
                    angle(),
                    2 * Math.signum(scale(false)),
                    2 * Math.signum(scale(false)),
                    2));
            long entity = world.spawnChild(mirror, pose(true));
            Matrix4f rebuilt = new Matrix4f()
                    .translationRotateScale(
                            graph.worldPosition(entity, new Vector3f()),
                            rotationOf(entity),
                            graph.worldScale(entity, new Vector3f()));
            Matrix4f matrix = graph.worldMatrix(entity, new Matrix4f());
            assertThat(rebuilt.equals(matrix, 1e-3f)).isTrue();

            long other = world.spawnChild(mirror, pose(true));
            graph.setWorldMatrix(other, matrix);
            assertThat(graph.worldMatrix(other, new Matrix4f()).equals(matrix, 1e-3f))
                    .isTrue();
        }
    }

    @Test
    void aGetterReturnsWhatItsSetterWasGiven() {
        for (int round = 0; round < 1000; round++) {
            long entity = world.spawnChild(parent(true), pose(true));
            Quaternionf wanted = rotationIn(pose(false));
            graph.setWorldRotation(entity, wanted);
            assertThat(Math.abs(rotationOf(entity).dot(wanted))).isWithin(1e-5f).of(1);

            long sheared = world.spawnChild(parent(false), pose(false));
            Matrix4f matrix = graph.worldMatrix(sheared, new Matrix4f());
            world.set(sheared, pose(true));
            graph.setWorldMatrix(sheared, matrix);
            assertThat(graph.worldMatrix(sheared, new Matrix4f()).equals(matrix, 0.01f))
                    .isTrue();
        }
    }

    @Test
    void anglesAndSignsStayNearThePresentOnes() {
        long walker = world.spawn(new Transform(0, 0, 0, 0, 9, 0, 1, -1, 1));
        graph.setParent(walker, world.spawn(new Transform(0, 0, 0, 0, 0.5f, 0, 1, 1, 1)));
        assertThat(world.get(walker, Transform.class)).isEqualTo(new Transform(0, 0, 0, 0, 8.5f, 0, 1, -1, 1));

        long sprite = world.spawn(Transform.at(0, 0, 0));
        graph.setWorldMatrix(sprite, new Matrix4f().scale(1, -2, 1));
        assertThat(world.get(sprite, Transform.class)).isEqualTo(new Transform(0, 0, 0, 0, 0, 0, 1, -2, 1));
        long child = world.spawnChild(sprite, Transform.at(0, 0, 0));
        assertPose(child, new Vector3f(), new Quaternionf(), new Vector3f(1, -2, 1));
    }

    @ParameterizedTest
    @ValueSource(floats = {-1, 0, 1})
    void depthChangesNothing(float sy) {
        Transform root = new Transform(1, 2, 3, 0, 0, 0.5f, 1, sy, 1);
        long leaf = world.spawn(root);
        for (int depth = 0; depth < 200; depth++) {
            leaf = world.spawnChild(leaf, Transform.at(0, 0, 0));
        }

        assertPose(leaf, root);
    }

    @Test
    void aFlatParentsChildCanGoAnywhereInItsPlane() {
        long child = world.spawnChild(world.spawn(new Transform(1, 0, 0, 0, 0, 0, 2, 2, 0)), Transform.at(0, 0, 0));
        graph.setWorldPosition(child, 5, 6, 0);

        assertThat(graph.worldPosition(child, new Vector3f())).isEqualTo(new Vector3f(5, 6, 0));
        assertThrows(IllegalStateException.class, () -> graph.setWorldPosition(child, 5, 6, 1));
    }
}
