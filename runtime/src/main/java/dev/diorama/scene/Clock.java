package dev.diorama.scene;

import dev.diorama.core.Time;
import dev.diorama.core.TimeRef;
import dev.diorama.core.Transient;
import dev.diorama.world.World;

/** Advances the {@code Time} singleton, and sees to it that there is exactly one where no scene brings it. */
final class Clock {
    /** How much of each new delta goes into the moving average. */
    private static final float SMOOTHING = 0.1f;

    private final World world;
    private long fallback = World.NONE;

    Clock(World world) {
        this.world = world;
    }

    /** Comes after the carry, so that a base's clock is never joined by a second. */
    void ensureTime() {
        if (world.isAlive(fallback)
                && world.storage()
                                .traits
                                .holders(world.traits().indexOf(Time.class))
                                .size()
                        > 1) {
            dropFallback();
        }
        if (world.findSingleton(Time.class) == World.NONE) {
            dropFallback();
            fallback = world.spawn(entity -> {
                world.add(entity, Transient.class);
                world.add(entity, Time.class);
            });
        }
    }

    void dropFallback() {
        world.destroy(fallback);
    }

    /** The game's seconds in this frame. */
    float tick(float realSeconds, boolean paused) {
        if (world.findSingleton(Time.class) == World.NONE) {
            ensureTime();
        }
        TimeRef time = TimeRef.of(world);
        float delta = paused ? 0 : realSeconds * time.timeScale();
        float smoothed = time.frame() == 0 ? delta : time.smoothedDelta() + SMOOTHING * (delta - time.smoothedDelta());
        time.delta(delta)
                .elapsed(time.elapsed() + delta)
                .smoothedDelta(smoothed)
                .smoothedElapsed(time.smoothedElapsed() + smoothed)
                .frame(time.frame() + 1);
        return delta;
    }
}
