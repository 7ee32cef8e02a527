package dev.diorama.jmh.scene;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.diorama.annotations.Each;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.TransformRef;
import dev.diorama.jmh.Defaults;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.jmh.game.Follow;
import dev.diorama.jmh.game.VelocityView;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.Snapshot;
import dev.diorama.world.Checkpoints;
import dev.diorama.world.World;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;

/** Copies entities with four traits, moves them all, and goes back to the copy. */
@SuppressWarnings("NullAway.Init")
public class GoingBack extends Defaults {
    SceneManager scenes;
    KryoActors.Body[] bodies;

    private final Kryo kryo = KryoActors.kryo();
    private final Output written = new Output(1 << 16, -1);
    private Checkpoints ring;

    @Setup
    public void create() {
        scenes = Project.builder(AssetSource.of(Map.of()), BenchTraits.ALL).build();
        ring = scenes.checkpoints(8);
        bodies = new KryoActors.Body[entities];
        long[] handles = new long[entities];
        for (int index = 0; index < entities; index++) {
            Actor actor = Actor.of(InProject.LEVEL, index, entities);
            bodies[index] = KryoActors.bodyOf(actor);
            handles[index] =
                    scenes.world().spawn(actor.pose(), actor.velocity(), actor.health(), new Follow(World.NONE, 0));
        }
        for (int index = 0; index < entities; index++) {
            scenes.world()
                    .set(handles[index], new Follow(handles[bodies[index].follow.target], bodies[index].follow.speed));
        }
        scenes.update(InProject.DT);
    }

    @Each
    static void move(TransformRef pose, VelocityView velocity) {
        pose.x(pose.x() + velocity.x()).y(pose.y() + velocity.y()).z(pose.z() + velocity.z());
    }

    @Benchmark
    public void rollback() {
        long mark = ring.take();
        GoingBackLoops.move(scenes.world());
        ring.restore(mark);
    }

    @Benchmark
    public void apply() {
        Snapshot snapshot = scenes.snapshots().take();
        GoingBackLoops.move(scenes.world());
        scenes.snapshots().apply(snapshot);
    }

    @Benchmark
    public void kryo() {
        written.reset();
        kryo.writeObject(written, bodies);
        for (KryoActors.Body body : bodies) {
            body.pose.x += body.velocity.x;
            body.pose.y += body.velocity.y;
            body.pose.z += body.velocity.z;
        }
        bodies = kryo.readObject(new Input(written.getBuffer(), 0, written.position()), KryoActors.Body[].class);
    }

    /** Reads the bytes that one {@link #rollback} allocates. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    public void garbage(Reading bytes) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int times = 0; times < 200; times++) {
            rollback();
        }
        bytes.reading = (threads.getCurrentThreadAllocatedBytes() - before) / 200.0;
    }
}
