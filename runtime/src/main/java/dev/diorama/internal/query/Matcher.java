package dev.diorama.internal.query;

import dev.diorama.internal.Facades;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitStore;
import dev.diorama.internal.storage.events.ChangeReader;
import dev.diorama.internal.storage.events.Changes;
import dev.diorama.spi.Columns;
import dev.diorama.spi.RowFlags;
import dev.diorama.world.Filter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A filter bound to one world: an AND over words of presence bits and change marks. */
public final class Matcher {
    /** The page lacks a trait that every match has. */
    public static final long NO_MATCH = -1;

    public final Storage storage;
    private final int[] all;
    private final int[] any;
    private final int[] none;
    private final ChangeReader[] readers;
    private final boolean includesInactive;

    /** Every trait whose presence matters, those of {@link #all} first. */
    private final TraitStore[] tested;

    public Matcher(Storage storage, Filter filter) {
        this.storage = storage;
        all = traits(filter, Terms.Test.ALL);
        any = traits(filter, Terms.Test.ANY);
        none = traits(filter, Terms.Test.NONE);
        includesInactive = Facades.inside(filter).includesInactive();
        List<ChangeReader> opened = new ArrayList<>();
        open(opened, traits(filter, Terms.Test.ADDED), RowFlags.ADDED);
        open(opened, traits(filter, Terms.Test.CHANGED), RowFlags.WRITTEN);
        open(opened, traits(filter, Terms.Test.REMOVED), RowFlags.REMOVED);
        readers = opened.toArray(new ChangeReader[0]);
        tested = Stream.of(all, any, none)
                .flatMapToInt(Arrays::stream)
                .mapToObj(storage.traits::store)
                .toArray(TraitStore[]::new);
    }

    private int[] traits(Filter filter, Terms.Test test) {
        return Facades.inside(filter).terms().stream()
                .filter(term -> term.test() == test)
                .mapToInt(term -> storage.registry.indexOf(term.trait()))
                .distinct()
                .toArray();
    }

    private void open(List<ChangeReader> opened, int[] traits, int flag) {
        for (int trait : traits) {
            ChangeReader reader = new ChangeReader(trait, flag);
            reader.isQuerys = true;
            storage.changes.open(reader);
            opened.add(reader);
        }
    }

    public boolean tracksChanges() {
        return readers.length > 0;
    }

    /** Starts again to note changes, as on its first use, if a rollback has gone back to before that. */
    public void wake() {
        for (ChangeReader reader : readers) {
            if (reader.isDormant) {
                storage.changes.open(reader);
            }
        }
    }

    public void close() {
        for (ChangeReader reader : readers) {
            storage.changes.close(reader);
        }
    }

    /** A number that changes whenever the page's matches may have, change marks aside, or {@link #NO_MATCH}. */
    public long structureOf(Page page, int index) {
        long structure = 0;
        for (int at = 0; at < tested.length; at++) {
            Columns<?> columns = tested[at].inPage(index);
            if (columns != null) {
                structure += columns.structure;
            } else if (at < all.length) {
                return NO_MATCH;
            }
        }
        // The page last, so that one with no matches is not touched.
        return structure + page.structure;
    }

    /** Writes a page's match words, and gives one bit for each word that has a match. */
    public long match(Page page, long[] out) {
        long hidden = includesInactive ? 0 : -1L;
        for (int word = 0; word < Page.WORDS; word++) {
            out[word] = page.alive[word] & ~(page.inactive[word] & hidden);
        }
        for (int trait : all) {
            restrict(page.columnsFor(trait), 0, out);
        }
        for (int trait : none) {
            Columns<?> columns = page.columns[trait];
            if (columns != null) {
                restrict(columns, -1L, out);
            }
        }
        boolean narrows = any.length > 0 || readers.length > 0;
        long found = 0;
        for (int word = 0; word < Page.WORDS; word++) {
            if (narrows && out[word] != 0) {
                out[word] &= anyOf(page, word) & unread(page, word);
            }
            found |= out[word] != 0 ? 1L << word : 0;
        }
        return found;
    }

    private static void restrict(Columns<?> columns, long invert, long[] out) {
        long[] flags = columns.flags;
        for (int word = 0; word < Page.WORDS; word++) {
            out[word] &= flags[RowFlags.ofWord(word)] ^ invert;
        }
    }

    /** The rows of a word that have the traits and the activity to match, whatever their change marks. */
    public long stillMatching(Page page, int word) {
        long rows = page.alive[word] & (includesInactive ? -1L : ~page.inactive[word]) & anyOf(page, word);
        for (int trait : all) {
            rows &= page.present(trait, word);
        }
        for (int trait : none) {
            rows &= ~page.present(trait, word);
        }
        return rows;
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
    public void visited(Page page, int word, long rows) {
        for (ChangeReader reader : readers) {
            storage.changes.consume(page, reader, word, rows);
        }
    }
}
