package dev.diorama.internal.storage;

import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.Lease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Hands out page numbers, lowest first, to a live world and its staging worlds, so that their handles never overlap.
 * Generations stay with the number, so a handle into a dropped page never names a later entity.
 */
public final class PageAllocator {
    private static final int MAX_PAGES = (1 << 30) / Page.ROWS;
    private static final int LEASES_PER_ARRAY = 256;

    private final BitSet taken = new BitSet();
    private final List<int[]> generations = new ArrayList<>();
    private final List<int[]> leases = new ArrayList<>();

    PageAllocator() {
        // Page 0 is never used, which lets slot 0 and handle 0 mean none.
        taken.set(0);
        generations.add(new int[0]);
    }

    synchronized Page take(Storage home, int capacity) {
        int index = taken.nextClearBit(0);
        if (index == MAX_PAGES) {
            throw new ProblemException("limit-exceeded", Place.NOWHERE, "A world holds at most 2^30 entities.");
        }
        taken.set(index);
        if (index == generations.size()) {
            generations.add(new int[0]);
        }
        if (index / LEASES_PER_ARRAY == leases.size()) {
            leases.add(new int[LEASES_PER_ARRAY]);
        }
        return renew(index, home, capacity);
    }

    /** A new page for a number that the caller has, whose last page nothing uses any more. */
    synchronized Page renew(int index, Storage home, int capacity) {
        Lease lease = new Lease(leases.get(index / LEASES_PER_ARRAY), index % LEASES_PER_ARRAY);
        lease.counts()[lease.at()]++;
        return new Page(index, capacity, generations(index, capacity), lease, home);
    }

    /** The generations that go with a number, for at least this many rows. */
    synchronized int[] generations(int index, int capacity) {
        if (generations.get(index).length < capacity) {
            generations.set(index, Arrays.copyOf(generations.get(index), capacity));
        }
        return generations.get(index);
    }

    synchronized void giveBack(BitSet pages) {
        taken.andNot(pages);
        for (int first = pages.nextSetBit(0), end; first >= 0; first = pages.nextSetBit(end)) {
            int start = first - first % LEASES_PER_ARRAY;
            end = Math.min(pages.nextClearBit(first), start + LEASES_PER_ARRAY);
            int[] counts = leases.get(first / LEASES_PER_ARRAY);
            for (int at = first - start; at < end - start; at++) {
                counts[at]++;
            }
        }
    }

    synchronized int slotCapacity() {
        return (generations.size() - 1) * Page.ROWS;
    }
}
