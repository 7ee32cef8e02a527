package dev.diorama.jmh.ecs;

import dev.diorama.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Spawns every entity with two traits, then destroys them all. */
@SuppressWarnings("NullAway.Init")
public class SpawnDestroy extends Defaults {
    @Param
    public EcsLibrary library;

    Ecs ecs;

    @Setup
    public void create() {
        ecs = library.create(entities);
    }

    @Benchmark
    public void cycle() {
        spawn();
        destroy();
    }

    void spawn() {
        for (int id = 0; id < entities; id++) {
            ecs.spawnMoving(id, (float) id, Crowd.speed(id));
        }
        ecs.settle();
    }

    void destroy() {
        for (int id = 0; id < entities; id++) {
            ecs.destroy(id);
        }
        ecs.settle();
    }
}
