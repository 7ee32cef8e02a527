package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.sets.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What propagation knows about one page. It travels with the page through a swap. */
final class PosePage implements Page.RowCache {
    /** A matrix is 3 x 4, column by column. */
    static final int FLOATS = 12;
    /** One past the last row. In {@link #near}: relative to nothing, or to a row that is not an earlier one of this page. */
    char notNear;

    /** Empty until a row has a frame. */
    float[] local = {};

    float[] world = {};

    /** By row: the slot that its transform is relative to, or 0. */
    int[] frames = {};

    /** By row: the same as a row of this page, if it is an earlier one. */
    char[] near = {};
    /** By word: no row of it is near to one before this. */
    final char[] earliestNear = new char[Page.WORDS];
    /** Rows that had a transform at the last run. */
    final long[] nodes = Bits.create();
    /** Rows that have a frame. */
    final long[] framed = Bits.create();

    /** Rows that have a frame, but no near one. */
    final long[] far = Bits.create();
    /** By row: 1 if the sweep under way has recomputed it. The last one stands for {@link #notNear}, and stays 0. */
    byte[] swept = {};

    /** Rows whose ancestors this propagation has searched, and those among them that have a dirty one. */
    final long[] searched = Bits.create();

    final long[] covered = Bits.create();

    /** What {@link DeepPoses} has worked out, and for which rows. */
    float[] deep = {};

    final long[] knownDeep = Bits.create();

    /** By how many loops enclose the one that uses it. */
    final List<WorldPose> loopPoses = new ArrayList<>();

    /** The page's change marks, as of the propagation under way. */
    long[] dirty = Bits.create();

    boolean anyDirty;
    boolean anySwept;
    boolean anySearched;

    private PosePage(int capacity) {
        grow(capacity);
        Arrays.fill(earliestNear, (char) Page.ROWS);
    }

    static PosePage of(Page page) {
        if (page.poses == null) {
            page.poses = new PosePage(page.capacity);
        }
        return (PosePage) page.poses;
    }

    /** Where a row's own transform goes: one that is relative to nothing needs no local matrix. */
    float[] ownMatrices(int row) {
        return frames[row] == 0 ? world : local;
    }

    void setFrame(Page page, int row, int frame) {
        boolean isNear = frame >>> Page.SHIFT == page.index && Page.row(frame) < row;
        frames[row] = frame;
        if (frame != 0 && local.length == 0) {
            local = new float[world.length];
        }
        near[row] = isNear ? (char) Page.row(frame) : notNear;
        earliestNear[row >>> 6] = (char) Math.min(earliestNear[row >>> 6], near[row]);
        Bits.put(far, row, frame != 0 && !isNear);
        Bits.put(framed, row, frame != 0);
    }

    @Override
    public void forget(int row) {
        near[row] = notNear;
        Bits.clear(nodes, row);
        Bits.clear(framed, row);
        Bits.clear(knownDeep, row);
    }

    @Override
    public void grow(int capacity) {
        int before = near.length;
        local = local.length == 0 ? local : Arrays.copyOf(local, capacity * FLOATS);
        swept = Arrays.copyOf(swept, capacity + 1);
        world = Arrays.copyOf(world, capacity * FLOATS);
        frames = Arrays.copyOf(frames, capacity);
        near = Arrays.copyOf(near, capacity);
        notNear = (char) capacity;
        for (int row = 0; row < capacity; row++) {
            near[row] = row >= before || near[row] == before ? notNear : near[row];
        }
        loopPoses.forEach(pose -> pose.matrices = world);
    }

    void endRun(boolean keepMarks) {
        if (!keepMarks) {
            Arrays.fill(dirty, 0);
        }
        anyDirty = false;
        anySwept = false;
    }
}
