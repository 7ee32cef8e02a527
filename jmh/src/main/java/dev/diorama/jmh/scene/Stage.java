package dev.diorama.jmh.scene;

import dev.diorama.core.Transform;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.MotionLoops;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A running game that carries persistent entities between two levels, and measures how long its frames stall. */
final class Stage {
    static final int CARRIED = 1000;

    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    /** Work that a swap leaves for the following frames is part of its cost. */
    private static final int FRAMES_AFTER = 5;

    private static final int QUIET_FRAMES = 5;

    final SceneManager scenes;
    private final String[] levels;
    private int swaps;
    private boolean hasSystems;

    /** When the last frame was to start. */
    private long due;

    /** Writes two levels of a size, loads one and spawns what is carried. */
    Stage(Project project, String name, int entities) throws IOException {
        levels = new String[] {name + "-a", name + "-b"};
        project.level(levels[0], entities);
        project.level(levels[1], entities);
        scenes = project.manager();
        scenes.loadNow(levels[0]);
        for (int at = 0; at < CARRIED; at++) {
            scenes.markPersistent(scenes.world().spawn(Transform.at((float) at, 0, 0), new Health(1, 1)));
        }
        scenes.update(InProject.DT);
    }

    /** The level that is not loaded. */
    String otherLevel() {
        return levels[(swaps + 1) % 2];
    }

    CompletableFuture<?> swap() {
        String next = otherLevel();
        swaps++;
        return scenes.load(next);
    }

    /** Runs 60 frames a second, sleeping between them, until some work is done. Gives the longest in nanoseconds. */
    long longestUpdate(CompletableFuture<?> future) {
        long longest = 0;
        for (int after = 0; after <= FRAMES_AFTER; after += future.isDone() ? 1 : 0) {
            long start = System.nanoTime();
            scenes.update(InProject.DT);
            long spent = System.nanoTime() - start;
            longest = Math.max(longest, spent);
            LockSupport.parkNanos(FRAME_NANOS - spent);
        }
        future.join();
        return longest;
    }

    /** Gives the frames a system that writes to every entity of the level. */
    void startSystems() {
        if (!hasSystems) {
            scenes.systems().add(MotionLoops::drag);
            hasSystems = true;
        }
    }

    /**
     * Runs such frames on a schedule, and gives how much later the latest ended than a quiet frame does. A pause of the
     * collector counts whether it holds up a frame's start or falls inside it.
     */
    long latestFrame(Supplier<CompletableFuture<?>> work) {
        long[] quiet = new long[QUIET_FRAMES];
        due = System.nanoTime();
        Arrays.setAll(quiet, frame -> timeFromDue());
        Arrays.sort(quiet);
        CompletableFuture<?> future = work.get();
        long latest = 0;
        for (int after = 0; after <= FRAMES_AFTER; after += future.isDone() ? 1 : 0) {
            latest = Math.max(latest, timeFromDue());
        }
        future.join();
        return Math.max(0, latest - quiet[QUIET_FRAMES / 2]);
    }

    private long timeFromDue() {
        due += FRAME_NANOS;
        while (System.nanoTime() < due) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        scenes.update(InProject.DT);
        long taken = System.nanoTime() - due;
        // A game drops the frames that it has missed.
        due += taken - taken % FRAME_NANOS;
        return taken;
    }

    /** Runs the same frames with no pause, so that a frame's code is as warm as after minutes of play. */
    void rush(CompletableFuture<?> future) {
        for (int after = 0; after <= FRAMES_AFTER; after += future.isDone() ? 1 : 0) {
            scenes.update(InProject.DT);
            Thread.onSpinWait();
        }
        future.join();
    }
}
