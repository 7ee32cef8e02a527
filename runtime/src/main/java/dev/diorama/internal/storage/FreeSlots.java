package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which pages have room for new entities, by lane. */
final class FreeSlots {
    private final Storage storage;
    final List<Lane> lanes = new ArrayList<>();
    final Lane shared;

    FreeSlots(Storage storage) {
        this.storage = storage;
        shared = new Lane(storage);
        lanes.add(shared);
    }

    Lane newLane() {
        Lane lane = new Lane(storage);
        lanes.add(lane);
        return lane;
    }

    /** Gives the lane a current page that has rows ready. */
    Page refill(Lane lane) {
        Page page = lane.current;
        while (page == null || !page.readyRows()) {
            page = advance(lane);
        }
        return page;
    }

    /** Moves a lane on from its current page, which is full, to its lowest page with room. */
    private Page advance(Lane lane) {
        if (lane.current != null) {
            Bits.clear(lane.roomy, lane.current.index);
        }
        int index = Bits.next(lane.roomy, 0);
        Page page = index >= 0 ? storage.pageAt(index << Page.SHIFT) : spare();
        if (page == null) {
            // A lane that has filled one page is likely to fill another.
            page = storage.reclaimer.takePage(lane.current != null ? Page.ROWS : Long.SIZE);
            storage.attach(page);
        }
        page.lane.release(page);
        lane.admit(page);
        Bits.set(lane.roomy, page.index);
        lane.current = page;
        return page;
    }

    /** A page that its lane has half deserted, or emptied. Taking those over keeps a world within twice the pages that it needs. */
    private @Nullable Page spare() {
        for (int at = 0; at < lanes.size(); at++) {
            Lane lane = lanes.get(at);
            for (int index = Bits.next(lane.roomy, 0); index >= 0; index = Bits.next(lane.roomy, index + 1)) {
                Page page = storage.pageAt(index << Page.SHIFT);
                if (page.aliveCount <= (page == lane.current ? 0 : Page.ROWS / 2)) {
                    return page;
                }
            }
        }
        return null;
    }

    /** Takes in a page that has joined the storage. */
    void offer(Page page) {
        shared.admit(page);
        if (page.aliveCount < Page.ROWS) {
            Bits.set(shared.roomy, page.index);
        } else {
            page.firstFreeWord = Page.WORDS;
        }
    }

    /** Keeps new entities out of some pages. */
    void withdraw(BitSet pages) {
        long[] words = pages.toLongArray();
        for (Lane lane : lanes) {
            for (int word = 0; word < Math.min(words.length, lane.roomy.length); word++) {
                lane.roomy[word] &= ~words[word];
            }
            if (lane.current != null && pages.get(lane.current.index)) {
                lane.current = null;
            }
        }
    }

    void withdrawAll() {
        for (Lane lane : lanes) {
            Arrays.fill(lane.roomy, 0);
            lane.current = null;
        }
    }

    /** Makes a wiped row available again. */
    static void free(Page page, int row) {
        if (row >>> 6 < page.firstFreeWord) {
            page.firstFreeWord = row >>> 6;
            Bits.set(page.lane.roomy, page.index);
        }
    }

    /** The same for a row that was {@link Page#held}. */
    static void freeHeld(Page page, int row) {
        Bits.clear(page.held, row);
        free(page, row);
    }
}
