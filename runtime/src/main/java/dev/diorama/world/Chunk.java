package dev.diorama.world;

import dev.diorama.trait.Columns;
import dev.diorama.world.storage.Bits;
import dev.diorama.world.storage.Page;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The matching rows of one page, as words of 64. For generated code. */
public final class Chunk {
    /** How many words a page has. */
    public static final int WORDS = 16;

    private final Loop loop;
    private @Nullable Page page;
    private long[] words = {};
    private int offset;
    private int word;
    private long unvisited;
    private int current;

    Chunk(Loop loop) {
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

    /** The match bits of 64 rows. */
    public long word(int index) {
        return words[offset + index];
    }

    /** The first word after {@code index} in which some row does not match. */
    public int endOfFullWords(int index) {
        int end = index + 1;
        while (end < WORDS && words[offset + end] == -1L) {
            end++;
        }
        return end;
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
            loop.matcher.visited(page(), word, 1L << current);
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
