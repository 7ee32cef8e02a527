package dev.diorama.spi.loop;

import dev.diorama.internal.query.Matcher;
import dev.diorama.internal.storage.Bits;
import dev.diorama.internal.storage.Page;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Cursor;
import java.util.Objects;

/**
 * The rows of one page that match one loop, as words of 64. It is kept between runs, and worked out again only when
 * the page's structure has changed. For generated code.
 */
public final class Chunk {
    /** How many words of 64 rows a page has. */
    public static final int WORDS = Page.WORDS;

    private static final char[] NO_ROWS = {};

    final long[] words = Bits.create();

    private final Loop loop;

    /** The page is not held, so that a loop that seldom runs keeps no dropped one reachable. */
    private final int pageIndex;

    private int leaseCount = -1;
    private long structure;
    private boolean anyMatch;

    private char[] loose = NO_ROWS;
    private int looseCount;
    private long fullWords;

    private int word;
    private long unvisited;
    private int current;

    Chunk(Loop loop, int pageIndex) {
        this.loop = loop;
        this.pageIndex = pageIndex;
    }

    /** Brings the matches up to date with {@link Matcher#structureOf} the page, and tells whether there are any. */
    boolean refresh(Page page, long structureNow) {
        if (structure != structureNow || leaseCount != page.lease().count() || loop.matcher.tracksChanges()) {
            structure = structureNow;
            leaseCount = page.lease().count();
            anyMatch = loop.matcher.match(page, words);
            if (anyMatch && !loop.checked) {
                split();
            }
        }
        return anyMatch;
    }

    void rewind() {
        word = -1;
        unvisited = 0;
        current = -1;
    }

    Page page() {
        return loop.matcher.storage.pageAt(pageIndex << Page.SHIFT);
    }

    /** Sorts the matches into full words and loose rows. */
    private void split() {
        fullWords = 0;
        looseCount = 0;
        for (int index = 0; index < WORDS; index++) {
            fullWords |= words[index] == -1L ? 1L << index : 0;
            looseCount += Long.bitCount(words[index]) & 63;
        }
        if (looseCount > 0) {
            listLooseRows();
        }
    }

    private void listLooseRows() {
        if (loose.length < looseCount + 4) {
            loose = new char[2 * Integer.highestOneBit(looseCount) + 4];
        }
        char[] rows = loose;
        int count = 0;
        for (int index = 0; index < WORDS; index++) {
            long bits = words[index];
            if (bits == -1L) {
                continue;
            }
            // Four rows are written whether or not they are there, so that a sparse word costs no mispredicted branch.
            int end = count + Long.bitCount(bits);
            do {
                rows[count] = (char) Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 1] = (char) Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 2] = (char) Bits.lowest(index, bits);
                bits &= bits - 1;
                rows[count + 3] = (char) Bits.lowest(index, bits);
                bits &= bits - 1;
                count += 4;
            } while (bits != 0);
            count = end;
        }
    }

    /** The first word at or after {@code index} in which all 64 rows match, or {@link #WORDS}. */
    public int nextFullWord(int index) {
        return Long.numberOfTrailingZeros((fullWords | (1L << WORDS)) & (-1L << index));
    }

    /** The first word after {@code index} in which some row does not match. */
    public int endOfFullWords(int index) {
        return Long.numberOfTrailingZeros(~fullWords & (-1L << index));
    }

    /** How many matching rows are outside full words. */
    public int looseRowCount() {
        return looseCount;
    }

    /** The matching rows outside full words, at the start of an array that is no copy. */
    public char[] looseRows() {
        return loose;
    }

    /** This run's cursor over one of the plan's cursor traits. */
    public Cursor cursor(int position) {
        return Objects.requireNonNull(loop.cursors[position].inPage(pageIndex)).loopCursor(loop.depth);
    }

    /** How many loops enclose this one. */
    public int depth() {
        return loop.depth;
    }

    /** Whether a row has one of the plan's cursor traits. */
    public boolean has(int position, int row) {
        Columns<?> columns = loop.cursors[position].inPage(pageIndex);
        return columns != null && columns.has(row);
    }

    /** The entity in a row. */
    public long entity(int row) {
        return page().entity(row);
    }

    /** The next row that matched when the loop began and still does, or -1. */
    public int nextRow() {
        Page page = page();
        if (current >= 0) {
            // After the visit, so that the loop's own writes to the entity do not bring it back.
            loop.visited(page, word, 1L << current);
        }
        do {
            current = nextCandidate();
        } while (current >= 0 && !loop.matcher.stillMatches(page, current));
        return current;
    }

    /** The next row that matched when the loop began, or -1. It does not count as visited. */
    int nextCandidate() {
        while (unvisited == 0) {
            if (word == WORDS - 1) {
                return -1;
            }
            unvisited = words[++word];
        }
        int row = Bits.lowest(word, unvisited);
        unvisited &= unvisited - 1;
        return row;
    }
}
