package dev.diorama.hierarchy;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Tags;
import dev.diorama.core.TagsRef;
import dev.diorama.core.Transform;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.Route;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SceneGraphTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));
    private final SceneGraph graph = SceneGraph.of(world);

    private long named(long parent, String name) {
        return world.spawnChild(parent, EntityAttributes.named(name));
    }

    @Test
    void detachingAChildWithNoOtherEditUpdatesItsWorldMatrix() {
        long child = world.spawnChild(world.spawn(Transform.at(5, 0, 0)), Transform.at(1, 0, 0));
        graph.propagate();
        graph.setParentKeepingLocal(child, World.NONE);
        graph.propagate();

        assertThat(graph.worldPosition(child, new Vector3f())).isEqualTo(new Vector3f(1, 0, 0));
    }

    @Test
    void setParentAndTheWorldSettersReachTheWantedPose() {
        Random random = new Random(7);
        for (int round = 0; round < 300; round++) {
            float scale = (0.5f + random.nextFloat()) * (round % 3 == 0 ? -1 : 1);
            float ry = round % 10 == 0 ? (float) (Math.PI / 2) : random.nextFloat() * 6;
            long parent = world.spawn(
                    new Transform(1, 2, 3, random.nextFloat() * 6, random.nextFloat(), 1, scale, scale, scale));
            long child = world.spawn(new Transform(4, 5, 6, random.nextFloat() * 6, ry, random.nextFloat(), 1, -2, 3));
            Matrix4f before = graph.worldMatrix(child, new Matrix4f());

            graph.setParent(child, parent);
            assertWithMessage("under, round " + round)
                    .that(graph.worldMatrix(child, new Matrix4f()).equals(before, 1e-4f))
                    .isTrue();
            graph.setParent(child, World.NONE);
            assertWithMessage("back, round " + round)
                    .that(graph.worldMatrix(child, new Matrix4f()).equals(before, 1e-4f))
                    .isTrue();

            graph.setParentKeepingLocal(child, parent);
            Quaternionf turn =
                    new Quaternionf().rotationXYZ(random.nextFloat(), random.nextFloat(), random.nextFloat());
            graph.setWorldPosition(child, 7, 8, 9);
            graph.setWorldRotation(child, turn);
            assertThat(graph.worldPosition(child, new Vector3f()).distance(7, 8, 9))
                    .isLessThan(1e-4f);
            assertWithMessage("turn, round " + round)
                    .that(Math.abs(graph.worldRotation(child, new Quaternionf()).dot(turn)))
                    .isWithin(1e-4f)
                    .of(1);
            graph.setWorldMatrix(child, before);
            assertThat(graph.worldMatrix(child, new Matrix4f()).equals(before, 1e-4f))
                    .isTrue();
        }
    }

    @Test
    void aCycleIsRefusedAndChangesNothing() {
        long top = world.spawn(Transform.at(1, 0, 0));
        long bottom = world.spawnChild(world.spawnChild(top, Transform.at(1, 0, 0)), Transform.at(1, 0, 0));

        assertThrows(IllegalArgumentException.class, () -> graph.setParent(top, bottom));
        assertThrows(IllegalArgumentException.class, () -> graph.setParent(bottom, bottom));
        assertThat(graph.worldPosition(bottom, new Vector3f()).x).isEqualTo(3f);
    }

    @Test
    void childrenAreOrderedAndFoundByNameAndPath() {
        long body = named(World.NONE, "Body");
        long left = named(body, "Arm.L");
        long right = named(body, "Arm.R");
        long head = named(body, "Head");
        graph.setSiblingIndex(head, 0);

        assertThat(graph.children(body))
                .asList()
                .containsExactly(head, left, right)
                .inOrder();
        assertThat(graph.findByName("Arm.R")).isEqualTo(right);
        assertThat(graph.findByPath("Body/Arm.L")).isEqualTo(left);
        assertThat(graph.findByPath(left, "../Head")).isEqualTo(head);
        assertThat(graph.findByPath("Body/Tail/Head")).isEqualTo(World.NONE);
    }

    @Test
    void aDuplicatePointsIntoItselfAndStartsWithoutRuntimeState() {
        long outside = world.spawn();
        long root = world.spawnChild(outside, new Rigid(2, "body"));
        long child = world.spawnChild(root, new Aim(outside, 0), new Route(List.of(new Route.Stop(root, 1))));
        world.setActive(child, false);
        Object[] seenByHook = {"not run"};
        world.onAdd(
                Rigid.class,
                entity -> seenByHook[0] = world.get(entity, Rigid.class).body());

        long copy = graph.duplicate(root);
        long childCopy = graph.children(copy)[0];

        assertThat(seenByHook[0]).isNull();
        assertThat(graph.children(outside)).asList().containsExactly(root, copy).inOrder();
        assertThat(world.get(childCopy, Route.class).stops().get(0).placeId()).isEqualTo(copy);
        assertThat(world.get(childCopy, Aim.class).targetId()).isEqualTo(outside);
        assertThat(world.isActive(childCopy)).isFalse();
        assertThat(world.get(root, Rigid.class)).isEqualTo(new Rigid(2, "body"));
    }

    @Test
    void theTagIndexFollowsEveryWayOfWriting() {
        long a = world.spawn(new Tags(List.of("enemy")));
        long b = world.spawn();
        graph.addTag(b, "enemy");
        assertThat(graph.findByTag("enemy")).asList().containsExactly(a, b).inOrder();

        TagsRef.of(world, a).names(List.of("friend"));
        world.destroy(b);
        assertThat(graph.findByTag("enemy")).isEmpty();
        assertThat(graph.findByTag("friend")).asList().containsExactly(a);
        graph.removeTag(a, "friend");
        assertThat(graph.findByTag("friend")).isEmpty();
    }

    @Test
    void layersMakeMasksByName() {
        Layers layers = Layers.of("world", "player", "enemy");
        long entity = world.spawn();
        graph.setLayer(entity, "enemy");
        LayerMask hits = layers.mask("world", "enemy");

        assertThat(hits.bits()).isEqualTo(0b101);
        assertThat(hits.has(graph.layer(entity))).isTrue();
        assertThat(hits.without("enemy").names()).containsExactly("world");
        assertThat(hits.intersects(layers.mask("player"))).isFalse();
        assertThrows(IllegalArgumentException.class, () -> layers.mask("water"));
        assertThrows(
                IllegalArgumentException.class,
                () -> new Layers(
                        IntStream.range(0, 33).mapToObj(Integer::toString).toList()));
    }
}
