package dev.diorama.world.storage;

import dev.diorama.trait.RowFlags;

/** One party's interest in changes to a trait. Each page keeps the reader's unread marks. */
public final class ChangeReader {
    final int trait;
    private final int flags;

    /** Reads the given {@link RowFlags}. */
    public ChangeReader(int trait, int... rowFlags) {
        this.trait = trait;
        int mask = 0;
        for (int flag : rowFlags) {
            mask |= 1 << flag;
        }
        this.flags = mask;
    }

    /** Whether rows that were there before the reader first looked count as marked. */
    boolean seesExistingRows() {
        return flags != 1 << RowFlags.REMOVED;
    }

    long select(long[] rowFlags, int word) {
        int at = word * RowFlags.COUNT;
        return ((flags & 1 << RowFlags.WRITTEN) == 0 ? 0 : rowFlags[at + RowFlags.WRITTEN])
                | ((flags & 1 << RowFlags.ADDED) == 0 ? 0 : rowFlags[at + RowFlags.ADDED])
                | ((flags & 1 << RowFlags.REMOVED) == 0 ? 0 : rowFlags[at + RowFlags.REMOVED]);
    }
}
