package dev.diorama.internal.scenes;

import dev.diorama.core.Time;
import dev.diorama.core.TimeTrait;
import dev.diorama.core.Transient;
import dev.diorama.internal.Facades;
import dev.diorama.internal.storage.Page;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.world.World;

/** Advances the {@code Time} singleton, and sees to it that there is exactly one where no scene brings it. */
public final class Clock {
    /** How much of each new delta goes into the moving average. */
    private static final float SMOOTHING = 0.1f;

    private final World world;
    /** The entity that it has supplied, if that is alive. */
    public long fallback = World.NONE;

    private boolean stuck;

    public Clock(World world) {
        this.world = world;
    }

    /** Comes after the carry, so that a base's clock is never joined by a second. */
    public void ensureTime() {
        if (world.isAlive(fallback)
                && Facades.inside(world)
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

    public void dropFallback() {
        world.destroy(fallback);
    }

    /** The game's seconds in this frame. */
    public float tick(float realSeconds, boolean paused) {
        if (world.findSingleton(Time.class) == World.NONE) {
            ensureTime();
        }
        // Straight to the columns: this runs too seldom for the JIT to be sure to do away with a cursor.
        long entity = world.singleton(Time.class);
        TimeTrait.Storage time = (TimeTrait.Storage) world.columnsOf(entity, Time.class, TimeTrait.HASH);
        int row = Page.row(entity);
        float delta = paused ? 0 : finite(realSeconds * time.timeScale[row], time.timeScale[row]);
        time.delta[row] = delta;
        time.elapsed[row] += delta;
        time.smoothedDelta[row] += (time.frame[row]++ == 0 ? 1 : SMOOTHING) * (delta - time.smoothedDelta[row]);
        time.smoothedElapsed[row] += time.smoothedDelta[row];
        time.markWritten(row);
        return delta;
    }

    /** One NaN would stay in every sum and backlog for good, so time stands still instead. */
    private float finite(float delta, float scale) {
        boolean wasStuck = stuck;
        stuck = !Float.isFinite(delta);
        if (stuck && !wasStuck) {
            Facades.inside(world)
                    .problems
                    .report(Problem.warning(
                            "bad-time-scale",
                            Place.NOWHERE,
                            "Time.timeScale is " + scale
                                    + ", which gives no finite time. Game time stands still until it is set again."));
        }
        return stuck ? 0 : delta;
    }
}
