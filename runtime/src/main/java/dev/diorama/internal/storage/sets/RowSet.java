package dev.diorama.internal.storage.sets;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some living entities, as bits by page, so that many are handled a word at a time. */
public final class RowSet {
    public final BitSet pages = new BitSet();

    private long[] @Nullable [] byPage = {};

    public void add(long entity) {
        Bits.set(rowsToAddTo((int) entity >>> Page.SHIFT), Page.row(entity));
    }

    /** Adds some rows of one word of a page. */
    public void addAll(Page page, int word, long rows) {
        if (rows != 0) {
            rowsToAddTo(page.index)[word] |= rows;
        }
    }

    private long[] rowsToAddTo(int page) {
        if (page >= byPage.length) {
            byPage = Arrays.copyOf(byPage, 2 * page);
        }
        long[] rows = byPage[page];
        if (rows == null) {
            rows = Bits.create();
            byPage[page] = rows;
            pages.set(page);
        }
        return rows;
    }

    public boolean isEmpty() {
        return pages.isEmpty();
    }

    /** The entities that now live in its slots, in storage order. */
    public LongList livingIn(Storage storage) {
        LongList found = new LongList();
        for (int index = pages.nextSetBit(0); index >= 0; index = pages.nextSetBit(index + 1)) {
            Page page = storage.pageOrNull(index << Page.SHIFT);
            for (int word = 0; page != null && word < Page.WORDS; word++) {
                for (long rows = byPage[index][word] & page.alive[word]; rows != 0; rows &= rows - 1) {
                    found.add(page.entity(Bits.lowest(word, rows)));
                }
            }
        }
        return found;
    }

    public boolean contains(long entity) {
        long[] rows = rowsOf((int) entity >>> Page.SHIFT);
        return rows != null && Bits.get(rows, Page.row(entity));
    }

    /** Null if the page has none. */
    public long @Nullable [] rowsOf(int page) {
        return page < byPage.length ? byPage[page] : null;
    }
}
