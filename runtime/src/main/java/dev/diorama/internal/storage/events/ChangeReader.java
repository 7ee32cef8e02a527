package dev.diorama.internal.storage.events;

import dev.diorama.spi.RowFlags;

/** One party's interest in changes to a trait. Each page keeps the reader's unread marks. */
public final class ChangeReader {
    final int trait;
    /** Where each page keeps its marks. */
    int slot;

    /** Whether a query owns it, and opens it again if it finds it dormant. */
    public boolean isQuerys;

    /** Closed by a rollback to before it was opened. */
    public boolean isDormant;

    boolean isOpen;

    /** Whether it keeps a cache of world matrices current, which a rollback does not put back. */
    boolean feedsPoses;

    private final int flag;
    private final int otherFlag;

    /** Reads one of the {@link RowFlags}. */
    public ChangeReader(int trait, int flag) {
        this(trait, flag, flag == RowFlags.WRITTEN ? RowFlags.ADDED : flag);
    }

    ChangeReader(int trait, int flag, int otherFlag) {
        this.trait = trait;
        this.flag = flag;
        this.otherFlag = otherFlag;
    }

    /** Whether rows that were there before the reader first looked count as marked. */
    boolean seesExistingRows() {
        return flag != RowFlags.REMOVED;
    }

    /** Whether a change of parent marks a row too. */
    boolean seesLinks() {
        return flag == RowFlags.ADDED && otherFlag == RowFlags.REMOVED;
    }

    long select(long[] rowFlags, int word) {
        return rowFlags[flag + RowFlags.ofWord(word)] | rowFlags[otherFlag + RowFlags.ofWord(word)];
    }
}
