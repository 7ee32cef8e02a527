package dev.diorama.jmh.scene;

import dev.diorama.jmh.game.Armor;
import dev.diorama.jmh.game.Follow;
import dev.diorama.scene.SaveGames;
import dev.diorama.world.World;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;

/** What background work does to frames, in a JVM that has done such work before. */
@SuppressWarnings("NullAway.Init")
public class Stall extends InProject {
    static final int HOOKED = 2500;

    private static final int REHEARSAL_ENTITIES = 1000;

    /** What runs in the background. */
    public enum Work {
        /** A level replaces another of its size. */
        SWAP,
        /** The same, with remove hooks on 2,500 entities of the old level and add hooks on 2,500 of the new. */
        HOOKED_SWAP,
        /** A level joins another of its size. */
        JOIN,
        /** The game is saved to a slot. */
        SAVE_GAME
    }

    @Param
    public Work work;

    /** How many times the work is first done on small levels. */
    @Param("50")
    public int rehearsals;

    Stage stage;
    int hooksRun;

    @Override
    void prepare() throws IOException {
        enter("rehearsal", REHEARSAL_ENTITIES);
        for (int done = 0; done < rehearsals; done++) {
            stage.rush(start());
            reset();
        }
        stage.scenes.close();
        enter(LEVEL, entities);
    }

    private void enter(String name, int size) throws IOException {
        stage = new Stage(project, name, size);
        if (work == Work.HOOKED_SWAP) {
            World world = stage.scenes.world();
            armor(world);
            stage.scenes.save();
            stage.rush(stage.swap());
            armor(world);
            stage.scenes.save();
            world.onAdd(Armor.class, entity -> hooksRun++);
            world.onRemove(Armor.class, (entity, old) -> hooksRun++);
        }
        hooksRun = 0;
    }

    private static void armor(World world) {
        long[] level = world.query(Follow.class).toArray();
        int count = Math.min(HOOKED, level.length);
        for (int at = 0; at < count; at++) {
            world.set(level[at * (level.length / count)], new Armor(at));
        }
    }

    private CompletableFuture<?> start() {
        return switch (work) {
            case SWAP, HOOKED_SWAP -> stage.swap();
            case JOIN -> stage.scenes.loadAdditive(stage.otherLevel());
            case SAVE_GAME -> saveInNextFrame();
        };
    }

    /** The call itself copies the world, so it has to fall inside an {@code update} to be counted. */
    private CompletableFuture<?> saveInNextFrame() {
        SaveGames saves = stage.scenes.saveGames(project.root.resolve("saves"));
        return CompletableFuture.completedFuture("slot").thenComposeAsync(saves::save, stage.scenes::post);
    }

    @TearDown(Level.Iteration)
    public void reset() {
        if (work == Work.JOIN) {
            stage.rush(stage.scenes.unload(stage.otherLevel()));
        }
    }

    @Benchmark
    public void longestUpdate(Reading nanos) {
        nanos.reading = (double) stage.longestUpdate(start());
    }

    @Benchmark
    public void latestFrame(Reading nanos) {
        stage.startSystems();
        nanos.reading = (double) stage.latestFrame(this::start);
    }
}
