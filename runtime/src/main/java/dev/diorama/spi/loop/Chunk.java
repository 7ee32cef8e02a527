package dev.diorama.spi.loop;

import dev.diorama.internal.query.Matcher;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Cursor;
import dev.diorama.spi.Revision;
import java.util.Objects;
import java.util.function.LongConsumer;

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
    /** One bit for each word that has a match. */
    private long usedWords;

    private char[] loose = NO_ROWS;
    private int looseCount;
    private long fullWords;
    private final Revision revision;

    /** The revision at which the rows that were last handed out matched; -1 if each visit must be noted. */
    private long settledAt;

    Chunk(Loop loop, int pageIndex) {
        this.loop = loop;
        this.pageIndex = pageIndex;
        this.revision = loop.matcher.storage.revision;
    }

    /** Brings the matches up to date with {@link Matcher#structureOf} the page, and tells whether there are any. */
    boolean refresh(Page page, long structureNow) {
        if (structure != structureNow || leaseCount != page.lease().count() || loop.matcher.tracksChanges()) {
            structure = structureNow;
            leaseCount = page.lease().count();
            usedWords = loop.matcher.match(page, words);
            if (usedWords != 0 && !loop.checked) {
                split();
            }
        }
        return usedWords != 0;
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
        return Objects.requireNonNull(loop.cursors[position].inPage(pageIndex)).loopCursor(loop.depth, loop.checked);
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

    /** The slot of the page's first row. */
    public int firstSlot() {
        return pageIndex << Page.SHIFT;
    }

    /** What {@link #entity} needs. It holds for the whole run, in which no row is reused. */
    public int[] generations() {
        return page().generations();
    }

    /** The entity in a row that still matches. */
    public long entity(int[] generations, int row) {
        return (long) generations[row] << 32 | firstSlot() | row;
    }

    /** The first word at or after {@code word} that had a match when the loop began, or {@link #WORDS}. */
    public int nextWord(int word) {
        return Long.numberOfTrailingZeros((usedWords | (1L << WORDS)) & (-1L << word));
    }

    /** The first of some rows of a word. */
    public static int firstRow(int word, long rows) {
        return Bits.lowest(word, rows);
    }

    /** The rows of a word that matched when the loop began and still do. */
    public long matches(int word) {
        settledAt = loop.matcher.tracksChanges() ? -1 : revision.count;
        return loop.isAsItBegan() ? words[word] : words[word] & loop.matcher.stillMatching(page(), word);
    }

    /** Whether the last visit must be followed by {@link #matchesAfter}. */
    public boolean isUnsettled() {
        return settledAt != revision.count;
    }

    /** Ends a row's visit, and gives the later {@link #matches} of its word. */
    public long matchesAfter(int row) {
        // After the visit, so that the loop's own writes to the entity do not bring it back.
        loop.visited(page(), row >>> 6, 1L << row);
        return matches(row >>> 6) & (-2L << row);
    }

    /** Lets a cursor go unchecked until the structure changes, and gives what to bind it to. */
    public long trust(int position, Cursor cursor) {
        cursor.trustUntilChanged(revision);
        return loop.matcher.storage.changes.hasReader(loop.cursors[position].index)
                ? Cursor.IN_LOOP
                : Cursor.IN_LOOP_UNWATCHED;
    }

    /** Visits each match, as a generated loop would. */
    void forEach(LongConsumer action) {
        int[] generations = generations();
        for (int word = nextWord(0); word < WORDS; word = nextWord(word + 1)) {
            for (long rows = matches(word); rows != 0; ) {
                int row = firstRow(word, rows);
                rows &= rows - 1;
                action.accept(entity(generations, row));
                if (isUnsettled()) {
                    rows = matchesAfter(row);
                }
            }
        }
    }
}
