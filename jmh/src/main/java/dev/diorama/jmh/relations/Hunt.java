package dev.diorama.jmh.relations;

import dev.diorama.jmh.Defaults;
import dev.diorama.jmh.ecs.EcsLibrary;
import java.util.Arrays;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A frame in which a random 1% of the prey dies, and its hunters lose it and find another. */
@SuppressWarnings("NullAway.Init")
public class Hunt extends Defaults {
    private static final int FRAMES = 100;

    @Param({"DIORAMA", "ARTEMIS"})
    public EcsLibrary library;

    private Pack pack;
    private final int[][] dying = new int[FRAMES][];
    private int frame;

    @Setup
    public void create() {
        int groups = entities / (Pack.GROUP + 1);
        pack = library == EcsLibrary.DIORAMA ? new DioramaPack(groups) : new ArtemisPack(groups);
        Random random = new Random(1);
        Arrays.setAll(
                dying,
                each -> random.ints(0, groups).distinct().limit(groups / 100).toArray());
    }

    @Benchmark
    public int frame() {
        frame = (frame + 1) % FRAMES;
        pack.kill(dying[frame]);
        return pack.retarget(dying[frame]);
    }
}
