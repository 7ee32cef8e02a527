package dev.diorama.world;

import dev.diorama.trait.Columns;
import dev.diorama.trait.RowFlags;
import dev.diorama.world.storage.ChangeReader;
import dev.diorama.world.storage.Changes;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import java.util.ArrayList;
import java.util.List;

/** A filter bound to one world: an AND over words of presence bits and change marks. */
final class Matcher {
    final Storage storage;
    private final int[] all;
    private final int[] any;
    private final int[] none;
    private final ChangeReader[] readers;
    private final boolean includesInactive;
    private final boolean isPlainPair;

    Matcher(Storage storage, Filter filter) {
        this.storage = storage;
        all = traits(filter, Filter.Test.ALL);
        any = traits(filter, Filter.Test.ANY);
        none = traits(filter, Filter.Test.NONE);
        includesInactive = filter.includesInactive;
        List<ChangeReader> opened = new ArrayList<>();
        open(opened, traits(filter, Filter.Test.ADDED), RowFlags.ADDED);
        open(opened, traits(filter, Filter.Test.CHANGED), RowFlags.WRITTEN);
        open(opened, traits(filter, Filter.Test.REMOVED), RowFlags.REMOVED);
        readers = opened.toArray(new ChangeReader[0]);
        isPlainPair = all.length <= 2 && any.length + none.length + readers.length == 0;
    }

    private int[] traits(Filter filter, Filter.Test test) {
        return filter.terms.stream()
                .filter(term -> term.test() == test)
                .mapToInt(term -> storage.registry.indexOf(term.trait()))
                .distinct()
                .toArray();
    }

    private void open(List<ChangeReader> opened, int[] traits, int flag) {
        for (int trait : traits) {
            ChangeReader reader = new ChangeReader(trait, flag);
            storage.changes.open(reader, storage.pages());
            opened.add(reader);
        }
    }

    boolean tracksChanges() {
        return readers.length > 0;
    }

    void close() {
        for (ChangeReader reader : readers) {
            storage.changes.close(reader, storage.pages());
        }
    }

    /** Writes a page's match words at {@code offset}, and tells whether any row matched. */
    boolean match(Page page, long[] out, int offset) {
        for (int trait : all) {
            if (page.columns[trait] == null) {
                return false;
            }
        }
        long[] inactive = page.inactive;
        long hidden = includesInactive ? 0 : -1L;
        if (all.length == 0) {
            for (int word = 0; word < Page.WORDS; word++) {
                out[offset + word] = page.alive[word] & ~(inactive[word] & hidden);
            }
        } else {
            // Presence implies life, and two traits are the common case: it takes this one pass.
            long[] first = page.columnsFor(all[0]).flags;
            long[] last = page.columnsFor(all[all.length - 1]).flags;
            long found = 0;
            for (int word = 0; word < Page.WORDS; word++) {
                long rows = first[word] & last[word] & ~(inactive[word] & hidden);
                out[offset + word] = rows;
                found |= rows;
            }
            if (found == 0 || isPlainPair) {
                return found != 0;
            }
        }
        for (int at = 1; at < all.length - 1; at++) {
            restrict(page.columnsFor(all[at]), 0, out, offset);
        }
        for (int trait : none) {
            Columns<?> columns = page.columns[trait];
            if (columns != null) {
                restrict(columns, -1L, out, offset);
            }
        }
        boolean narrows = any.length > 0 || readers.length > 0;
        long found = 0;
        for (int word = 0; word < Page.WORDS; word++) {
            if (narrows && out[offset + word] != 0) {
                out[offset + word] &= anyOf(page, word) & unread(page, word);
            }
            found |= out[offset + word];
        }
        return found != 0;
    }

    private static void restrict(Columns<?> columns, long invert, long[] out, int offset) {
        long[] flags = columns.flags;
        for (int word = 0; word < Page.WORDS; word++) {
            out[offset + word] &= flags[word] ^ invert;
        }
    }

    /** Whether a row that matched when a loop began still has the traits and activity for it. */
    boolean stillMatches(Page page, int row) {
        int word = row >>> 6;
        long rows = page.alive[word] & (includesInactive ? -1L : ~page.inactive[word]) & anyOf(page, word);
        for (int trait : all) {
            rows &= page.present(trait, word);
        }
        for (int trait : none) {
            rows &= ~page.present(trait, word);
        }
        return (rows & (1L << row)) != 0;
    }

    private long anyOf(Page page, int word) {
        long rows = any.length == 0 ? -1L : 0;
        for (int trait : any) {
            rows |= page.present(trait, word);
        }
        return rows;
    }

    private long unread(Page page, int word) {
        long rows = -1L;
        for (ChangeReader reader : readers) {
            rows &= Changes.unread(page, reader, word);
        }
        return rows;
    }

    /** Notes that rows were visited, so that they match again only after another change. */
    void visited(Page page, int word, long rows) {
        for (ChangeReader reader : readers) {
            storage.changes.consume(page, reader, word, rows);
        }
    }
}
