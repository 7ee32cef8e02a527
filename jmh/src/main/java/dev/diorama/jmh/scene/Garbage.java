package dev.diorama.jmh.scene;

import com.sun.management.ThreadMXBean;
import dev.diorama.core.Transform;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.MotionLoops;
import dev.diorama.jmh.game.Position;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.scene.Cell;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.StreamingRules;
import dev.diorama.world.World;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The bytes that the game thread allocates in one steady {@code update}. */
@SuppressWarnings("NullAway.Init")
public class Garbage extends InProject {
    private static final long SAMPLE_NANOS = 200_000_000;
    private static final int CELLS_ACROSS = 5;

    /** What the frame has to do. */
    public enum Frame {
        /** A small loop over every entity. */
        LOOP,
        /** A loop whose body is too large to inline. */
        LARGE_LOOP,
        /** Propagating after every transform has changed. */
        PROPAGATION,
        /** Following an entity among 25 cells, with none coming or going. */
        STREAMING,
        /** All of those. */
        WHOLE
    }

    @Param
    public Frame frame;

    SceneManager scenes;

    @Override
    void prepare() throws IOException {
        project.level(LEVEL, 1);
        for (int cell = 0; cell < CELLS_ACROSS * CELLS_ACROSS; cell++) {
            project.level("cell-" + cell, 10);
        }
        scenes = project.manager();
        scenes.loadNow(LEVEL);
        long root = World.NONE;
        for (int at = 0; at < entities; at++) {
            long entity = scenes.world()
                    .spawnChild(
                            at % 100 == 0 ? World.NONE : root,
                            Transform.at(1, 2, 3),
                            new Position(1, 2, 3),
                            new Velocity(1, 2, 3),
                            new Health(100, 100));
            root = at % 100 == 0 ? entity : root;
        }
        if (has(Frame.STREAMING)) {
            stream();
        }
        if (has(Frame.LOOP)) {
            scenes.systems().add(MotionLoops::move);
        }
        if (has(Frame.LARGE_LOOP)) {
            scenes.systems().add(MotionLoops::bounce);
        }
        if (has(Frame.PROPAGATION)) {
            scenes.systems().add((world, dt) -> MotionLoops.nudge(world, dt / 1000));
        }
    }

    private boolean has(Frame part) {
        return frame == part || frame == Frame.WHOLE;
    }

    private void stream() {
        scenes.streaming().configure(new StreamingRules(100, 120));
        for (int column = 0; column < CELLS_ACROSS; column++) {
            for (int row = 0; row < CELLS_ACROSS; row++) {
                String name = "cell-" + (column * CELLS_ACROSS + row);
                scenes.streaming().register(new Cell(name, column * 100f, row * 100f, 50));
            }
        }
        scenes.streaming().setFocusEntity(scenes.world().spawn(Transform.at(200, 200, 0)));
        do {
            scenes.update(DT);
            LockSupport.parkNanos(1_000_000);
        } while (scenes.isLoading());
    }

    @Benchmark
    public void perFrame(Reading bytes) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long end = System.nanoTime() + SAMPLE_NANOS;
        long before = threads.getCurrentThreadAllocatedBytes();
        int frames = 0;
        do {
            scenes.update(DT);
            frames++;
        } while (System.nanoTime() < end);
        bytes.reading = (threads.getCurrentThreadAllocatedBytes() - before) / (double) frames;
    }
}
