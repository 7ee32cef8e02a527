package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.problem.Problem;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.Picture;
import dev.diorama.testgame.PictureRef;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.RigidRef;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.SpeedRef;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class HooksTest {
    private final List<Problem> problems = new ArrayList<>();
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL), problems::add);
    private final List<Object> log = new ArrayList<>();

    @Test
    void aRemoveHookReadsEachOldValueOnce() {
        world.onRemove(Health.class, (entity, old) -> log.add(old.points()));
        long parent = world.spawn(new Health(1));
        world.set(parent, new Health(2));
        world.remove(parent, Health.class);
        world.set(parent, new Health(3));
        world.spawnChild(parent, new Health(4));
        world.destroy(parent);

        assertThat(log).containsExactly(1, 2, 4, 3).inOrder();
    }

    @Test
    void hooksThatDestroyAndRemoveStillSeeEachValueOnce() {
        long parent = world.spawn(new Health(1), new Speed(1, 1));
        long child = world.spawnChild(parent, new Health(2));
        world.spawnChild(parent, new Health(3));
        world.onRemove(Health.class, (entity, old) -> {
            log.add(old.points());
            world.remove(entity, Health.class);
            world.destroy(entity);
            world.destroy(parent);
        });
        world.destroy(child);

        assertThat(log).containsExactly(1, 2, 3);
        assertThat(world.size()).isEqualTo(0);
        assertThat(problems).isEmpty();
    }

    @Test
    void addHooksSeeTheInitialisedEntityAndItsCurrentWorldPose() {
        long parent = world.spawn(Transform.at(10, 0, 0));
        SceneGraph graph = SceneGraph.of(world);
        List<Object> bodies = new ArrayList<>();

        // docs:begin world-hooks
        world.onAdd(Rigid.class, entity -> {
            Object body = graph.worldPosition(entity, new Vector3f()); // your physics engine's body
            bodies.add(body);
            RigidRef.of(world, entity).body(body);
        });
        world.onRemove(Rigid.class, (entity, old) -> bodies.remove(old.body()));
        // docs:end world-hooks

        long child = world.spawnChild(parent, entity -> {
            world.set(entity, new Rigid(1, null));
            world.set(entity, Transform.at(1, 2, 0));
        });
        assertThat(bodies).containsExactly(new Vector3f(11, 2, 0));
        world.destroy(child);
        assertThat(bodies).isEmpty();
    }

    @Test
    void theGeneratedPutDoesWhatSetDoes() {
        Query added = world.query(Filter.all().added(Speed.class));
        world.onAdd(Health.class, entity -> log.add(world.get(entity, Health.class)));
        long entity = world.spawn();
        SpeedRef.put(world, entity, new Speed(1, 2));
        SpeedRef.put(world, entity, new Speed(3, 4));
        HealthRef.put(world, entity, new Health(5));

        assertThat(world.get(added.first(), Speed.class)).isEqualTo(new Speed(3, 4));
        assertThat(log).containsExactly(new Health(5));
        assertThrows(RuntimeException.class, () -> PictureRef.put(world, entity, new Picture(null)));
        assertThat(world.has(entity, Picture.class)).isFalse();
        world.destroy(entity);
        assertThrows(IllegalArgumentException.class, () -> SpeedRef.put(world, entity, new Speed(0, 0)));
    }

    @Test
    void aFailedInitialiserLeavesNoEntityAndRunsNoHook() {
        world.onAdd(Health.class, log::add);
        world.onRemove(Health.class, (entity, old) -> log.add(old));

        assertThrows(
                ArithmeticException.class,
                () -> world.spawn(entity -> {
                    world.set(entity, new Health(1));
                    throw new ArithmeticException();
                }));
        assertThat(log).isEmpty();
        assertThat(world.size()).isEqualTo(0);
    }

    @Test
    void aThrowingHookIsReportedAndStopsNoOther() {
        Subscription faulty = world.onAdd(Health.class, entity -> {
            throw new IllegalStateException("no");
        });
        world.onAdd(Health.class, log::add);
        world.spawn(new Health(1));
        faulty.cancel();
        world.spawn(new Health(1));

        assertThat(log).hasSize(2);
        assertThat(problems.stream().map(Problem::code).toList()).containsExactly("hook-failed");
    }

    @Test
    void activationHooksFollowTheCascade() {
        long parent = world.spawn();
        long child = world.spawnChild(parent, new Health(1));
        long off = world.spawnChild(parent, new Health(2));
        world.setActive(off, false);
        world.onActivation(Health.class, (entity, active) -> log.add(List.of(entity, active)));
        world.setActive(parent, false);
        world.setActive(parent, false);
        SceneGraph.of(world).setParent(child, World.NONE);

        assertThat(log)
                .containsExactly(List.of(child, false), List.of(child, true))
                .inOrder();
    }

    @Test
    void signalsConnectOnceDeferredAndForAnOwner() {
        Signal<String> signal = new Signal<>(world);
        long owner = world.spawn();
        signal.connect(text -> log.add("once " + text)).once();
        signal.connect(text -> log.add("later " + text)).deferred();
        signal.connect(text -> log.add("owned " + text)).ownedBy(owner);
        signal.emit("a");
        world.destroy(owner);
        signal.emit("b");
        world.runDeferred();

        assertThat(log)
                .containsExactly("once a", "owned a", "later a", "later b")
                .inOrder();
        assertThat(signal.connectionCount()).isEqualTo(1);
    }

    @Test
    void aRemoveHookCanTellDestructionFromRemoval() {
        world.onRemove(Health.class, (entity, old) -> log.add(world.isBeingDestroyed(entity)));
        long entity = world.spawn(new Health(4));
        world.remove(entity, Health.class);
        world.set(entity, new Health(5));
        world.destroy(entity);

        assertThat(log).containsExactly(false, true).inOrder();
        assertThat(world.isBeingDestroyed(entity)).isFalse();
    }

    @Test
    void theDestroyedSignalTellsWhileTheEntityCanBeRead() {
        world.destroyed().connect(entity -> log.add(world.get(entity, Health.class)));
        long entity = world.spawn(new Health(4));
        world.defer(() -> world.destroy(entity));

        assertThat(world.isAlive(entity)).isTrue();
        world.runDeferred();
        assertThat(log).containsExactly(new Health(4));
    }
}
