package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the columns and pages that no entity uses. They are held weakly, so churn finds them again and allocates
 * nothing, and the collector takes them when it runs. Entities get the same handles whether or not it has.
 */
public final class Reclaimer {
    private final Storage storage;

    /** The numbers of the pages to look at. */
    long[] suspects = {};

    /** The numbers of the pages that have left the storage, which keeps the numbers. */
    final BitSet resting = new BitSet();

    /** Those of the pages that a rollback has undone. They come after the resting ones, as the allocator's would. */
    final BitSet undone = new BitSet();

    /** While there are checkpoints: the generations that each new page's number came with. */
    final Map<Integer, int[]> firstGenerations = new HashMap<>();

    private final List<@Nullable WeakReference<Page>> restingPages = new ArrayList<>();
    private boolean started;
    boolean due;
    int lastPatrolled;

    Reclaimer(Storage storage) {
        this.storage = storage;
    }

    /** Only for a world that a game plays in. A loader counts on its pages staying. */
    public void start() {
        started = true;
    }

    void makeRoom(int pages) {
        if (pages > suspects.length << 6) {
            suspects = Arrays.copyOf(suspects, (pages >>> 6) + 1);
        }
    }

    /** Only takes note: a call that the JIT could not inline would slow every loop that removes traits. */
    void suspect(Page page) {
        Bits.set(suspects, page.index);
        due = true;
    }

    /** Looks at one more page. Destroying an entity does not touch its columns, so nothing else sees it empty them. */
    public void patrol() {
        lastPatrolled = Math.max(0, storage.numbers.nextSetBit(lastPatrolled + 1));
        if (lastPatrolled != 0) {
            Page page = storage.pageAt(lastPatrolled << Page.SHIFT);
            page.inUse.doubtAll();
            suspect(page);
            runIfIdle();
        }
    }

    /** A loop or a hook may be holding any page and its columns. */
    public void runIfIdle() {
        if (due && started && !storage.isBusy() && storage.doomed == null) {
            run();
        }
    }

    private void run() {
        due = false;
        for (int index = Bits.next(suspects, 0); index >= 0; index = Bits.next(suspects, index + 1)) {
            Bits.clear(suspects, index);
            Page page = storage.pageOrNull(index << Page.SHIFT);
            // Were a lane to lose its current page, which handles come next would depend on how many frames had passed.
            if (page != null && page.aliveCount == 0 && page.unswept == null && page != page.lane.current) {
                rest(page);
            } else if (page != null) {
                page.inUse.shelveEmpty();
            }
        }
    }

    void rest(Page page) {
        page.startAfresh();
        storage.setAside(page);
        resting.set(page.index);
        while (restingPages.size() <= page.index) {
            restingPages.add(null);
        }
        WeakReference<Page> earlier = restingPages.get(page.index);
        if (earlier == null || earlier.get() != page) {
            restingPages.set(page.index, new WeakReference<>(page));
        }
    }

    /** An empty page for the storage to take in. */
    Page takePage(int capacity) {
        int index = (resting.isEmpty() ? undone : resting).nextSetBit(0);
        if (index < 0) {
            Page page = storage.allocator.take(storage, capacity);
            if (storage.history.isKept()) {
                firstGenerations.put(page.index, page.generations.clone());
            }
            return page;
        }
        return wake(index, capacity);
    }

    /** The page of a number that is resting or undone. */
    Page wake(int index, int capacity) {
        resting.clear(index);
        undone.clear(index);
        Page page = Objects.requireNonNull(restingPages.get(index)).get();
        if (page == null) {
            return storage.allocator.renew(index, storage, capacity);
        }
        page.inUse.listAgain();
        return page;
    }

    /** For when no checkpoint is left to go back to. */
    public void forgetHistory() {
        firstGenerations.clear();

        storage.allocator.giveBack(undone);
        undone.clear();
    }

    /** Lets the next level have the numbers of the pages that have left. */
    void giveNumbersBack() {
        storage.allocator.giveBack(resting);
        resting.clear();
    }
}
