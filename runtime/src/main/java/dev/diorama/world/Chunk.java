package dev.diorama.world;

import dev.diorama.trait.Columns;
import dev.diorama.world.storage.Bits;
import dev.diorama.world.storage.Page;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The matching rows of one page, as words of 64. For generated code. */
public final class Chunk {
    /** How many words of 64 rows a page has. */
    public static final int WORDS = 16;

    private final Loop loop;
    private @Nullable Page page;
    private long[] words = {};
    private int offset;
    private int word;
    private long unvisited;
    private int current;
    private final int[] loose;
    private int looseCount;
    private int fullWords;

    Chunk(Loop loop, boolean checked) {
        this.loose = new int[checked ? 0 : Page.ROWS];
        this.loop = loop;
    }

    void point(Page target, long[] matchWords, int at) {
        page = target;
        words = matchWords;
        offset = at;
        word = -1;
        unvisited = 0;
        current = -1;
    }

    void release() {
        page = null;
    }

    private Page page() {
        return Objects.requireNonNull(page);
    }

    /** The first word at or after {@code index} in which all 64 rows match, or {@link #WORDS}. */
    public int nextFullWord(int index) {
        return Integer.numberOfTrailingZeros((fullWords | (1 << WORDS)) & (-1 << index));
    }

    /** How many matching rows are outside full words. */
    public int looseRowCount() {
        return looseCount;
    }

    /** The matching rows outside full words, at the start of an array that is no copy. */
    public int[] looseRows() {
        return loose;
    }

    /** Sorts the matches into full words and loose rows. */
    void split() {
        long common = -1L;
        for (int index = 0; index < WORDS; index++) {
            common &= words[offset + index];
        }
        if (common == -1L) {
            fullWords = (1 << WORDS) - 1;
            looseCount = 0;
            return;
        }
        int[] rows = loose;
        int count = 0;
        int full = 0;
        for (int index = 0; index < WORDS; index++) {
            long bits = words[offset + index];
            if (bits == -1L) {
                full |= 1 << index;
                continue;
            }
            // Four rows are written whether or not they are there, so that a sparse word costs no mispredicted branch.
            int end = count + Long.bitCount(bits);
            do {
                rows[count] = Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 1] = Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 2] = Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 3] = Bits.lowest(index, bits);
                bits &= bits - 1;
                count += 4;
            } while (bits != 0);
            count = end;
        }
        fullWords = full;
        looseCount = count;
    }

    /** The first word after {@code index} in which some row does not match. */
    public int endOfFullWords(int index) {
        return Integer.numberOfTrailingZeros(~fullWords & (-1 << index));
    }

    /** The columns of one of the plan's cursor traits. */
    public Columns<?> columns(int cursor) {
        return page().columnsFor(loop.cursors[cursor]);
    }

    /** Whether a row has one of the plan's cursor traits. */
    public boolean has(int cursor, int row) {
        return page().has(loop.cursors[cursor], row);
    }

    /** The entity in a row. */
    public long entity(int row) {
        return page().entity(row);
    }

    /** The next row that matched when the loop began and still does, or -1. */
    public int nextRow() {
        if (current >= 0) {
            // After the visit, so that the loop's own writes to the entity do not bring it back.
            loop.visited(page(), word, 1L << current);
        }
        do {
            current = nextCandidate();
        } while (current >= 0 && !loop.matcher.stillMatches(page(), current));
        return current;
    }

    /** The next row that matched when the loop began, or -1. It does not count as visited. */
    int nextCandidate() {
        while (unvisited == 0) {
            if (word == WORDS - 1) {
                return -1;
            }
            unvisited = words[offset + ++word];
        }
        int row = Bits.lowest(word, unvisited);
        unvisited &= unvisited - 1;
        return row;
    }
}
