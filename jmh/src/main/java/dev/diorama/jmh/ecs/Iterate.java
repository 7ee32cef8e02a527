package dev.diorama.jmh.ecs;

import dev.diorama.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One pass of {@code position += velocity * dt}. */
@SuppressWarnings("NullAway.Init")
public class Iterate extends Defaults {
    static final float DT = 1 / 60f;

    @Param
    public EcsLibrary library;

    @Param({"DENSE", "CHURNED", "SPARSE", "SCATTERED"})
    public Crowd crowd;

    Ecs ecs;

    @Setup
    public void populate() {
        ecs = crowd.in(library, entities);
        // A compacted heap is the best case for a peer that follows pointers.
        System.gc();
    }

    @Benchmark
    public void move() {
        ecs.move(DT);
    }
}
