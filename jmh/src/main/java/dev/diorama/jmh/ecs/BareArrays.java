package dev.diorama.jmh.ecs;

import dev.diorama.jmh.Defaults;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The work of {@link Iterate} with no library. */
@SuppressWarnings("NullAway.Init")
public class BareArrays extends Defaults {
    float[][] positions;
    private float[][] velocities;

    @Setup
    public void populate() {
        positions = new float[3][entities];
        velocities = new float[3][entities];
        for (int axis = 0; axis < 3; axis++) {
            for (int id = 0; id < entities; id++) {
                positions[axis][id] = (float) (id + axis);
                velocities[axis][id] = (axis + 1) * Crowd.speed(id);
            }
        }
    }

    @Benchmark
    public void move() {
        for (int axis = 0; axis < 3; axis++) {
            float[] position = positions[axis];
            float[] velocity = velocities[axis];
            for (int id = 0; id < position.length; id++) {
                position[id] += velocity[id] * Iterate.DT;
            }
        }
    }
}
