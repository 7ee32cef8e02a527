package dev.diorama.jmh.ecs;

import dev.diorama.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Work on every entity by its handle, in random order. */
@SuppressWarnings("NullAway.Init")
public class RandomAccess extends Defaults {
    @Param
    public EcsLibrary library;

    Ecs ecs;

    @Setup
    public void populate() {
        ecs = Crowd.SHUFFLED.in(library, entities);
        System.gc();
    }

    /** Sums bits rather than floats, whose additions would wait for one another. */
    @Benchmark
    public int get() {
        int sum = 0;
        for (int id = 0; id < entities; id++) {
            sum += Float.floatToRawIntBits(ecs.x(id));
        }
        return sum;
    }

    @Benchmark
    public void addRemove() {
        add();
        remove();
    }

    void add() {
        for (int id = 0; id < entities; id++) {
            ecs.addVelocity(id, Crowd.speed(id));
        }
        ecs.settle();
    }

    void remove() {
        for (int id = 0; id < entities; id++) {
            ecs.removeVelocity(id);
        }
        ecs.settle();
    }
}
