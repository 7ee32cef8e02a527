package dev.diorama.internal.query;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A query's matches by rising key, and then by rank. It keeps the order from one run to the next, and sorts only the
 * entities that are new or whose keys have changed.
 */
public final class SortedOrder {

    /** By page number. */
    private @Nullable PageKeys[] byPage = {};

    /** The pages of the last run. */
    private final List<PageKeys> pages = new ArrayList<>();

    private KeyedEntities sorted;
    private KeyedEntities spare;
    private final KeyedEntities moved;
    private final KeyedEntities added;

    /** What the last run found in one page. */
    private static final class PageKeys {
        long[] keys = {};
        long[] entities = {};

        /** The rows whose entities match again in this run, and those among them whose keys are the same. */
        final long[] stayed = Bits.create();

        final long[] unmoved = Bits.create();
    }

    public SortedOrder(Storage storage) {

        sorted = new KeyedEntities(storage);
        spare = new KeyedEntities(storage);
        moved = new KeyedEntities(storage);
        added = new KeyedEntities(storage);
    }

    /** Asks some matches for their keys, in storage order, which is the cheapest. */
    public void include(Page page, long[] rows, LongToDoubleFunction key) {
        PageKeys known = keysOf(page);
        long[] keys = known.keys;
        long[] entities = known.entities;
        for (int word = 0; word < Page.WORDS; word++) {
            long stayed = 0;
            long unmoved = 0;
            for (long rest = rows[word] & page.alive[word]; rest != 0; rest &= rest - 1) {
                int row = Bits.lowest(word, rest);
                long entity = page.entity(row);
                long now = KeyedEntities.sortable(key.applyAsDouble(entity));
                if (entities[row] == entity) {
                    stayed |= rest & -rest;
                    unmoved |= keys[row] == now ? rest & -rest : 0;
                } else {
                    added.add(entity, now);
                }
                keys[row] = now;
            }
            known.stayed[word] = stayed;
            known.unmoved[word] = unmoved;
        }
    }

    private PageKeys keysOf(Page page) {
        if (page.index >= byPage.length) {
            byPage = Arrays.copyOf(byPage, 2 * page.index);
        }
        PageKeys known = byPage[page.index];
        if (known == null) {
            known = new PageKeys();
            byPage[page.index] = known;
        }
        if (known.keys.length < page.capacity) {
            known.keys = Arrays.copyOf(known.keys, page.capacity);
            known.entities = Arrays.copyOf(known.entities, page.capacity);
        }
        pages.add(known);
        return known;
    }

    private PageKeys keysOf(long entity) {
        return Objects.requireNonNull(byPage[(int) entity >>> Page.SHIFT]);
    }

    /** Puts what has been included in order, and gives how many there are. */
    public int sort() {
        keepUnmoved();
        for (int at = 0; at < added.size; at++) {
            keysOf(added.entities[at]).entities[Page.row(added.entities[at])] = added.entities[at];
            moved.add(added.entities[at], added.keys[at]);
        }
        if (moved.size > 0) {
            moved.sort(spare);
            spare.merge(sorted, moved);
            KeyedEntities merged = spare;
            spare = sorted;
            sorted = merged;
        }
        for (int at = 0; at < pages.size(); at++) {
            Arrays.fill(pages.get(at).stayed, 0);
            Arrays.fill(pages.get(at).unmoved, 0);
        }
        pages.clear();
        added.size = 0;
        moved.size = 0;
        return sorted.size;
    }

    /** In order. Not a copy. */
    public long[] entities() {
        return sorted.entities;
    }

    /** Those that moved are listed in their last order, which is most likely near their new one. */
    private void keepUnmoved() {
        long[] entities = sorted.entities;
        long[] keys = sorted.keys;
        int kept = 0;
        for (int at = 0, size = sorted.size; at < size; at++) {
            long entity = entities[at];
            PageKeys known = keysOf(entity);
            int row = Page.row(entity);
            // Ranks can change too, so a tie is looked at again.
            if (Bits.get(known.unmoved, row)
                    && (kept == 0 || keys[kept - 1] != keys[at] || sorted.ranksBefore(entities[kept - 1], entity))) {
                entities[kept] = entity;
                keys[kept++] = keys[at];
            } else if (Bits.get(known.stayed, row)) {
                moved.add(entity, known.keys[row]);
            } else {
                known.entities[row] = 0;
            }
        }
        sorted.size = kept;
    }
}
