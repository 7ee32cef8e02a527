package dev.diorama.jmh.action;

import dev.diorama.jmh.Defaults;
import dev.diorama.jmh.ecs.EcsLibrary;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One frame of the action game, with as many enemies as {@code entities}. */
@SuppressWarnings("NullAway.Init")
public class GameFrame extends Defaults {
    /** Until deaths and effects have reached their steady rates. */
    private static final int OPENING_FRAMES = 900;

    @Param({"DIORAMA", "ARTEMIS"})
    public EcsLibrary library;

    Arena arena;
    private Runnable game;

    void start() throws IOException {
        arena = new Arena(entities);
        game = switch (library) {
            case DIORAMA -> new DioramaGame(arena);
            case ARTEMIS -> new ArtemisGame(arena);
            default -> throw new IllegalArgumentException(library + " has no such game.");
        };
    }

    @Setup
    public void playTheOpening() throws IOException {
        start();
        for (int at = 0; at < OPENING_FRAMES; at++) {
            frame();
        }
        System.gc();
    }

    @Benchmark
    public int frame() {
        arena.beginFrame();
        game.run();
        return arena.drawn;
    }
}
