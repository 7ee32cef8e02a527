package dev.diorama.internal.snapshot;

import dev.diorama.internal.storage.Page;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which entity of one world is which of another, both ways, by slot. */
final class Twins {
    private long[] @Nullable [] twins = {};
    private long[] @Nullable [] sources = {};

    private static long get(long[] @Nullable [] pages, long entity) {
        int page = (int) entity >>> Page.SHIFT;
        return page >= pages.length || pages[page] == null || Page.row(entity) >= pages[page].length
                ? 0
                : pages[page][Page.row(entity)];
    }

    private static long[] @Nullable [] put(long[] @Nullable [] pages, long entity, long value) {
        int page = (int) entity >>> Page.SHIFT;
        long[] @Nullable [] grown = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
        long[] rows = grown[page] == null ? new long[Long.SIZE] : grown[page];
        grown[page] = Page.row(entity) < rows.length ? rows : Arrays.copyOf(rows, Page.ROWS);
        grown[page][Page.row(entity)] = value;
        return grown;
    }

    void put(long source, long twin) {
        twins = put(twins, source, twin);
        sources = put(sources, twin, source);
    }

    /** 0 if it has none, as for a dead entity whose slot another has taken. */
    long twinOf(long source) {
        long twin = get(twins, source);
        return get(sources, twin) == source ? twin : 0;
    }

    /** 0 if the entity is nobody's twin. */
    long sourceOf(long twin) {
        long source = get(sources, twin);
        return get(twins, source) == twin ? source : 0;
    }
}
