package dev.diorama.jmh.tree;

import dev.diorama.core.Transform;
import dev.diorama.jmh.Defaults;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A frame of changes to random trees of 100 nodes, at most six below the root, and the propagation that follows. */
@SuppressWarnings("NullAway.Init")
public class Propagate extends Defaults {
    private static final int TREE_SIZE = 100;
    private static final int DEPTH = 6;
    private static final int CHURN = 100;
    private static final float STEP = 0.01f;

    @Param
    public TreeLibrary library;

    Tree tree;

    private final SplittableRandom random = new SplittableRandom(1);
    private int[] depths;
    private int[] leaves;
    private int[][] parentsByDepth;

    @Setup
    public void plant() {
        tree = library.create(entities);
        depths = new int[entities];
        boolean[] isParent = new boolean[entities];
        for (int id = 0; id < entities; id++) {
            int parent = Tree.NO_PARENT;
            if (id % TREE_SIZE != 0) {
                do {
                    parent = id - 1 - random.nextInt(id % TREE_SIZE);
                } while (depths[parent] == DEPTH);
                depths[id] = depths[parent] + 1;
                isParent[parent] = true;
            }
            tree.spawn(id, parent, randomPose());
        }
        leaves = IntStream.range(0, entities).filter(id -> !isParent[id]).toArray();
        parentsByDepth = new int[DEPTH][];
        Arrays.setAll(
                parentsByDepth,
                depth -> IntStream.range(0, entities)
                        .filter(id -> isParent[id] && depths[id] == depth)
                        .toArray());
        tree.propagate();
        System.gc();
    }

    private Transform randomPose() {
        float scale = 1 + within(0.1f);
        return new Transform(within(5), within(5), within(5), within(3), within(3), within(3), scale, scale, scale);
    }

    private float within(float reach) {
        return random.nextFloat(-reach, reach);
    }

    @Benchmark
    public void roots() {
        for (int id = 0; id < entities; id += TREE_SIZE) {
            tree.shift(id, STEP);
        }
        tree.propagate();
    }

    @Benchmark
    public void all() {
        tree.nudgeAll(entities, STEP);
        tree.propagate();
    }

    @Benchmark
    public void sparse() {
        for (int changed = 0; changed < entities / 100; changed++) {
            tree.nudge(random.nextInt(entities), STEP);
        }
        tree.propagate();
    }

    /** Every node keeps its depth, so no cycle forms and the trees keep their shape however long this runs. */
    @Benchmark
    public void churn() {
        for (int done = 0; done < CHURN; done++) {
            int leaf = leaves[random.nextInt(leaves.length)];
            tree.destroy(leaf);
            tree.spawn(leaf, randomParentFor(leaf), randomPose());
            int moved = TREE_SIZE * random.nextInt(entities / TREE_SIZE) + random.nextInt(1, TREE_SIZE);
            tree.reparent(moved, randomParentFor(moved));
        }
        tree.propagate();
    }

    private int randomParentFor(int id) {
        int[] candidates = parentsByDepth[depths[id] - 1];
        return candidates[random.nextInt(candidates.length)];
    }
}
