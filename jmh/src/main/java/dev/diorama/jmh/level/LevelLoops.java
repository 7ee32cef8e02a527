package dev.diorama.jmh.level;

import dev.diorama.jmh.Defaults;
import dev.diorama.jmh.ecs.EcsLibrary;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One pass of each kind of loop. */
@SuppressWarnings("NullAway.Init")
public class LevelLoops extends Defaults {
    private static final float DT = 1 / 60f;

    @Param({"DIORAMA", "ARTEMIS", "DOMINION", "FLEKS"})
    public EcsLibrary library;

    Level level;
    float[] drawn;
    private int[] placed;
    private final SplittableRandom random = new SplittableRandom(2);

    @Setup
    public void load() throws IOException {
        List<Thing> things = Thing.level(entities);
        level = switch (library) {
            case DIORAMA -> new DioramaLevel(things);
            case ARTEMIS -> new ArtemisMixedLevel(things);
            case DOMINION -> new DominionLevel(things);
            case FLEKS -> new FleksLevel(things);
            case ARTEMIS_POOLED, ASHLEY -> throw new IllegalArgumentException(library + " has no such level.");
        };
        placed = IntStream.range(0, entities)
                .filter(at -> things.get(at).isPlaced())
                .toArray();
        drawn = new float[placed.length];
        // A compacted heap is the best case for a peer that follows pointers.
        System.gc();
    }

    @Benchmark
    public int world() {
        return level.burn();
    }

    @Benchmark
    public void lookup() {
        level.steer();
    }

    @Benchmark
    public void lambda() {
        level.moveByLookup(DT);
    }

    @Benchmark
    public int pose() {
        return level.sumPoses();
    }

    @Benchmark
    public void iterate() {
        level.move(DT);
    }

    @Benchmark
    public int sorted() {
        for (int moved = 0; moved < placed.length / 20; moved++) {
            level.shift(placed[random.nextInt(placed.length)], random.nextFloat() * 4 - 2);
        }
        return level.drawOrder(drawn);
    }

    @Benchmark
    public int setRemove() {
        return level.setAndRemove();
    }
}
