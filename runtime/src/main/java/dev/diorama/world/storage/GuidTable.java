package dev.diorama.world.storage;

import java.util.function.IntConsumer;

/**
 * An open-addressed table from a guid's hash to a slot. The guid itself stays in the page and is checked there, so
 * destroying an entity costs the table nothing; dead entries go when it next fills up.
 */
final class GuidTable {
    private long[] entries = new long[16];
    private int size;

    int size() {
        return size;
    }

    /** The living entity with this guid, or 0. */
    long find(Storage storage, Guid guid, int hash) {
        int mask = entries.length - 1;
        for (int at = hash & mask; entries[at] != 0; at = (at + 1) & mask) {
            if (hashOf(entries[at]) == hash) {
                Page page = storage.pageOrNull(entries[at]);
                int row = Page.row(entries[at]);
                if (page != null && page.hasGuid(row, guid) && Bits.get(page.alive, row)) {
                    return page.entity(row);
                }
            }
        }
        return 0;
    }

    void add(int hash, int slot) {
        if (2 * size >= entries.length) {
            long[] old = entries;
            entries = new long[old.length * 2];
            size = 0;
            for (long entry : old) {
                if (entry != 0) {
                    insert(entry);
                }
            }
        }
        insert((long) hash << 32 | slot);
    }

    /** Drops the entries of entities that are gone, if the next addition would otherwise grow the table. */
    void pruneIfFull(Storage storage) {
        if (2 * size < entries.length) {
            return;
        }
        LongList live = new LongList();
        for (long entry : entries) {
            Page page = storage.pageOrNull(entry);
            Guid guid = page == null || !Bits.get(page.alive, Page.row(entry)) ? null : page.givenGuid(Page.row(entry));
            if (guid != null && guid.tableHash() == hashOf(entry)) {
                live.add(entry);
            }
        }
        entries = new long[Math.max(16, Integer.highestOneBit(live.size()) * 8)];
        size = 0;
        for (int at = 0; at < live.size(); at++) {
            insert(live.get(at));
        }
    }

    private void insert(long entry) {
        int mask = entries.length - 1;
        int at = hashOf(entry) & mask;
        for (; entries[at] != 0; at = (at + 1) & mask) {
            if (entries[at] == entry) {
                return;
            }
        }
        entries[at] = entry;
        size++;
    }

    /** Gives the slots in this table whose hash is also in the other, walking whichever is smaller. Reads no page. */
    void forEachShared(GuidTable other, IntConsumer slots) {
        GuidTable walked = size <= other.size ? this : other;
        long[] probed = size <= other.size ? other.entries : entries;
        for (long entry : walked.entries) {
            for (int at = hashOf(entry) & (probed.length - 1);
                    entry != 0 && probed[at] != 0;
                    at = (at + 1) & (probed.length - 1)) {
                if (hashOf(probed[at]) == hashOf(entry)) {
                    slots.accept((int) (walked == this ? entry : probed[at]));
                }
            }
        }
    }

    private static int hashOf(long entry) {
        return (int) (entry >>> 32);
    }
}
