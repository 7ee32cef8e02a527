package dev.diorama.internal.storage;

import dev.diorama.internal.storage.identity.RowGuids;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Lease;
import dev.diorama.spi.RowFlags;
import java.util.Arrays;
import java.util.function.BiPredicate;

/** Copies what is saved of a world, in bulk, so that another thread can write it while the game goes on. */
public final class StorageCopy {
    private StorageCopy() {}

    /** A storage with the same handles and guids. It is only for reading, and holds no pages of the allocator. */
    public static Storage of(Storage live) {
        return of(live, (page, trait) -> true);
    }

    /** The same, with only those columns that pass a test of their page and their trait's index. */
    public static Storage of(Storage live, BiPredicate<Page, Integer> wanted) {
        Storage copy = live.newStaging(live.problems);
        copy.setPrimary(live.primary());

        for (Page page : live.pages) {
            if (page != null && page.aliveCount > 0) {
                copy.attach(copyOf(page, copy, wanted));
            }
        }
        return copy;
    }

    private static Page copyOf(Page page, Storage home, BiPredicate<Page, Integer> wanted) {
        int words = Page.WORDS;
        while (page.alive[words - 1] == 0) {
            words--;
        }
        int rows = words << 6;
        Page copy = new Page(page.index, rows, Arrays.copyOf(page.generations, rows), Lease.unending(), home);
        copy.aliveCount = page.aliveCount;
        System.arraycopy(page.alive, 0, copy.alive, 0, Page.WORDS);
        System.arraycopy(page.switchedOff, 0, copy.switchedOff, 0, Page.WORDS);
        System.arraycopy(page.waiting, 0, copy.waiting, 0, words);
        copy.anyWaiting = page.anyWaiting;
        System.arraycopy(page.order, 0, copy.order, 0, rows);
        copy.owners.copyFrom(page.owners);
        copy.links = page.links == null ? null : Arrays.copyOf(page.links, rows * ParentLinks.LINKS);
        copy.guids = page.guids == null ? null : new RowGuids(page.guids, rows);
        copy.notes = page.notes == null ? null : Arrays.copyOf(page.notes, rows);
        copy.groups = page.groups == null ? null : Arrays.copyOf(page.groups, rows);
        copy.stripped = page.stripped == null ? null : TraitBits.copy(page.stripped, null);
        for (int trait = 0; trait < page.columns.length; trait++) {
            Columns<?> columns = page.columns[trait];
            if (columns != null
                    && wanted.test(page, trait)
                    && (page.hasStripped(trait) || !page.inUse.isEmpty(columns))) {
                copyColumns(copy.columnsFor(trait), columns, words);
            }
        }
        return copy;
    }

    private static void copyColumns(Columns<?> to, Columns<?> from, int words) {
        to.copyRows(from, words << 6, false);
        System.arraycopy(from.flags, 0, to.flags, 0, RowFlags.ofWord(words));
    }
}
