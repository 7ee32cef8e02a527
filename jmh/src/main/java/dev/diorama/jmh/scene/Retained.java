package dev.diorama.jmh.scene;

import dev.diorama.jmh.game.Position;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;

/** The bytes of heap that a world keeps alive. */
public class Retained extends InProject {
    private static final int CELL_SIZE = 20;

    private final List<SceneManager> open = new ArrayList<>();

    @Override
    void prepare() throws IOException {
        project.level(LEVEL, entities);
    }

    @Benchmark
    public void twoTraits(Reading bytes) {
        bytes.reading = growth(scenes -> {
            for (int at = 0; at < entities; at++) {
                scenes.world().spawn(new Position(1, 2, 3), new Velocity(1, 2, 3));
            }
        });
    }

    @Benchmark
    public void level(Reading bytes) {
        bytes.reading = growth(scenes -> scenes.loadNow(LEVEL));
    }

    /** The same entities as {@link #level}, in additive scenes of twenty. */
    @Benchmark
    public void cells(Reading bytes) throws IOException {
        for (int cell = 0; cell < entities / CELL_SIZE; cell++) {
            project.level("cell" + cell, CELL_SIZE);
        }
        bytes.reading = growth(scenes -> {
            for (int cell = 0; cell < entities / CELL_SIZE; cell++) {
                scenes.await(scenes.loadAdditive("cell" + cell));
            }
        });
    }

    /** Each manager stays open, since one that was freed during the next measurement would shrink its figure. */
    private double growth(Consumer<SceneManager> fill) {
        SceneManager scenes = project.manager();
        open.add(scenes);
        long before = usedHeap();
        fill.accept(scenes);
        scenes.update(DT);
        return (double) (usedHeap() - before);
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
