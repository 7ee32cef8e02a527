package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * An open-addressed table from a guid's hash to a slot. The guid itself stays in the page and is checked there, so
 * destroying an entity costs the table nothing; dead entries go when it next fills up.
 */
public final class GuidTable {
    private static final int GROUP = 64;

    private long[] entries = new long[16];
    private int size;

    int size() {
        return size;
    }

    /** The living entity with this guid, or 0. */
    long find(Storage storage, Guid guid, int hash) {
        int mask = entries.length - 1;
        for (int at = hash & mask; entries[at] != 0; at = (at + 1) & mask) {
            long entity = hashOf(entries[at]) == hash ? holder(storage, entries[at], guid) : 0;
            if (entity != 0) {
                return entity;
            }
        }
        return 0;
    }

    void add(int hash, int slot) {
        reserve(1);
        insert((long) hash << 32 | slot);
    }

    /** For slots that follow one another. With the hashes at hand, the cache misses overlap. */
    void addAll(int[] hashes, int firstSlot) {
        reserve(hashes.length);
        for (int at = 0; at < hashes.length; at++) {
            insert((long) hashes[at] << 32 | (firstSlot + at));
        }
    }

    void addAll(GuidTable other) {
        reserve(other.size);
        for (long entry : other.entries) {
            if (entry != 0) {
                insert(entry);
            }
        }
    }

    /** Makes room for more entries. */
    void reserve(int more) {
        if (2 * (size + more) > entries.length) {
            long[] old = entries;
            entries = new long[Integer.highestOneBit(size + more - 1) * 4];
            size = 0;
            for (long entry : old) {
                if (entry != 0) {
                    insert(entry);
                }
            }
        }
    }

    /**
     * Does {@link #find} for many guids. Each step is taken for a group of them before the next, so that their cache
     * misses overlap.
     */
    long[] findAll(Storage storage, List<Guid> guids) {
        long[] found = new long[guids.size()];
        int[] hashes = new int[GROUP];
        for (int first = 0; first < found.length; first += GROUP) {
            int count = Math.min(GROUP, found.length - first);
            for (int at = 0; at < count; at++) {
                hashes[at] = guids.get(first + at).tableHash();
            }
            // The next step overwrites these. They are read to fetch the table's lines with no branch in between.
            for (int at = 0; at < count; at++) {
                found[first + at] = entries[hashes[at] & (entries.length - 1)];
            }
            for (int at = 0; at < count; at++) {
                found[first + at] = firstWith(hashes[at]);
            }
            for (int at = 0; at < count; at++) {
                found[first + at] = holder(storage, found[first + at], guids.get(first + at));
            }
            for (int at = 0; at < count; at++) {
                if (found[first + at] == 0) {
                    found[first + at] = find(storage, guids.get(first + at), hashes[at]);
                }
            }
        }
        return found;
    }

    private long firstWith(int hash) {
        int at = hash & (entries.length - 1);
        while (entries[at] != 0 && hashOf(entries[at]) != hash) {
            at = (at + 1) & (entries.length - 1);
        }
        return entries[at];
    }

    /** The entity in an entry's slot, if it is alive and has the guid. Or else 0. */
    private static long holder(Storage storage, long entry, Guid guid) {
        Page page = storage.pageOrNull(entry);
        int row = Page.row(entry);
        return page != null && page.guids != null && page.guids.is(row, guid) && Bits.get(page.alive, row)
                ? page.entity(row)
                : 0;
    }

    /** Drops the entries of entities that are gone, if some additions would otherwise grow the table. */
    void pruneIfFull(Storage storage, int more) {
        if (2 * (size + more) <= entries.length) {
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
        entries = new long[Math.max(16, Integer.highestOneBit(live.size() + more) * 8)];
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
