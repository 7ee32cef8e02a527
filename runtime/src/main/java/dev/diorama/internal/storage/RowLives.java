package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.EntityRows;
import dev.diorama.spi.Lease;

/** Which rows of a page are alive, and which the next entities get. A superclass, so that spawning takes no extra hop. */
public abstract class RowLives implements EntityRows {
    /** Birth and death each take one. A row past this gets at most one more life each time that its page is made. */
    private static final int LAST_GENERATION = 1 << 30;

    public final int index;

    /** Counts the times that rows were born, died or changed activity. */
    public long structure;

    public final long[] alive = Bits.create();
    /** How many rows its arrays have room for: a whole number of words, which doubles as entities come. */
    public int capacity;

    int[] generations;

    /** Dead, but not yet fit for reuse. */
    final long[] held = Bits.create();

    public final long[] dying = Bits.create();
    int aliveCount;
    int firstFreeWord;
    private final Lease lease;

    /** The rows of one word that the next entities will get. */
    long ready;

    int readyWord;

    /** Whether a row has reached {@link #LAST_GENERATION}. */
    private boolean wearing;

    RowLives(int index, int capacity, int[] generations, Lease lease) {
        this.capacity = capacity;
        this.index = index;
        this.generations = generations;
        this.lease = lease;
    }

    abstract void grow(int rows);

    /** Makes an empty page hand out its rows as a new one would. */
    void startAfresh() {
        ready = 0;
        firstFreeWord = 0;
    }

    /** Clears what dead rows of one word still have of their last lives. */
    abstract void scrub(int word, long rows);

    public int slot(int row) {
        return index << Page.SHIFT | row;
    }

    public long entity(int row) {
        return (long) generations[row] << 32 | slot(row);
    }

    boolean hasReadyRow() {
        return ready != 0;
    }

    /** The lowest of the rows that are ready. */
    int nextRow() {
        return Bits.lowest(readyWord, ready);
    }

    /** Brings {@link #nextRow} to life, and gives its handle. */
    long claimNextRow() {
        int row = nextRow();
        long bit = ready & -ready;
        ready ^= bit;
        alive[readyWord] |= bit;
        aliveCount++;
        structure++;
        int generation = ++generations[row];
        if (generation >= LAST_GENERATION) {
            wearing = true;
        }
        return (long) generation << 32 | slot(row);
    }

    /** Sets aside the free rows of the lowest word that has any, and scrubs them together. False if there is none. */
    boolean readyRows() {
        for (; firstFreeWord < Page.WORDS; firstFreeWord++) {
            if (firstFreeWord << 6 == capacity) {
                grow(2 * capacity);
            }
            long free = ~(alive[firstFreeWord] | held[firstFreeWord]);
            if (wearing) {
                free &= ~wornOut(firstFreeWord);
            }
            if (free != 0) {
                ready = free;
                readyWord = firstFreeWord;
                scrub(readyWord, free);
                return true;
            }
        }
        return false;
    }

    /** The rows of a word whose generations have run out. They stay empty, so that no handle is ever given twice. */
    private long wornOut(int word) {
        long rows = 0;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            rows |= generations[word << 6 | bit] >= LAST_GENERATION ? 1L << bit : 0;
        }
        return rows;
    }

    /**
     * Ends one life. The row's presence, activity and marks stay until it is next made ready, so that the cost does
     * not grow with the page's traits. The new generation is what turns its handles away meanwhile.
     */
    void kill(int row) {
        generations[row]++;
        Bits.clear(alive, row);
        aliveCount--;
        structure++;
    }

    @Override
    public int[] generations() {
        return generations;
    }

    @Override
    public long[] alive() {
        return alive;
    }

    @Override
    public Lease lease() {
        return lease;
    }
}
