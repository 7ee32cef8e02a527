package dev.diorama.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some living entities, as bits by page, so that many are handled a word at a time. */
public final class RowSet {
    final BitSet pages = new BitSet();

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

    public boolean contains(long entity) {
        long[] rows = rowsOf((int) entity >>> Page.SHIFT);
        return rows != null && Bits.get(rows, Page.row(entity));
    }

    /** Null if the page has none. */
    long @Nullable [] rowsOf(int page) {
        return page < byPage.length ? byPage[page] : null;
    }
}
