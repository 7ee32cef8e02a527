package dev.diorama.internal.storage;

import dev.diorama.internal.storage.identity.RowGuids;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Lease;

/** Copies what is saved of a world, in bulk, so that another thread can write it while the game goes on. */
public final class StorageCopy {
    private StorageCopy() {}

    /** A storage with the same handles and guids. It is only for reading, and holds no pages of the allocator. */
    public static Storage of(Storage live) {
        Storage copy = live.newStaging(live.problems);
        copy.setPrimary(live.primary());

        for (Page page : live.pages) {
            if (page != null && page.aliveCount > 0) {
                copy.attach(copyOf(page, copy));
            }
        }
        return copy;
    }

    private static Page copyOf(Page page, Storage home) {
        Page copy = new Page(page.index, page.generations.clone(), Lease.unending(), home);
        copy.aliveCount = page.aliveCount;
        System.arraycopy(page.alive, 0, copy.alive, 0, Page.WORDS);
        System.arraycopy(page.switchedOff, 0, copy.switchedOff, 0, Page.WORDS);
        System.arraycopy(page.waiting, 0, copy.waiting, 0, Page.WORDS);
        copy.anyWaiting = page.anyWaiting;
        System.arraycopy(page.order, 0, copy.order, 0, Page.ROWS);
        copy.owners = page.owners.copy();
        copy.links = page.links == null ? null : page.links.clone();
        copy.guids = page.guids == null ? null : new RowGuids(page.guids);
        copy.notes = page.notes == null ? null : page.notes.clone();
        copy.groups = page.groups == null ? null : page.groups.clone();
        copy.stripped = page.stripped == null ? null : page.stripped.copy();
        for (int trait = 0; trait < page.columns.length; trait++) {
            Columns<?> columns = page.columns[trait];
            if (columns != null) {
                copyColumns(copy.columnsFor(trait), columns);
            }
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // Both belong to one trait.
    private static <T> void copyColumns(Columns<T> to, Columns<?> from) {
        to.copyAllSaved((Columns<T>) from);
        System.arraycopy(from.flags, 0, to.flags, 0, from.flags.length);
    }
}
