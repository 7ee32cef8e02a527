package dev.diorama.hierarchy;

import dev.diorama.core.Transform;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.events.Changes;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Brings cached world matrices up to date. When much has changed and parents mostly precede their children in storage,
 * it sweeps the pages in order; what that leaves, or everything otherwise, it walks by links. No order is kept between
 * runs, so spawning, destroying and reparenting cost nothing beyond their own subtrees. Both ways give the same bits.
 */
final class Propagation {
    /** Below this many marked rows, waking another thread costs more than it saves. */
    private static final int PARALLEL_THRESHOLD = 512;
    /** A sweep pays for itself once each page has about this many marked rows. */
    private static final int MARKS_PER_SWEPT_PAGE = 8;
    /** And while at most one row in this many has a parent that is not earlier in its page. */
    private static final int ROWS_PER_FAR_ROW = 8;

    private static final int TOPS_PER_TURN = 16;

    final Storage storage;
    final int transform;

    private final Changes.PoseReaders readers;
    private final List<Page> pages = new ArrayList<>();
    private final DirtyRoots dirtyRoots;
    private final AtomicInteger turn = new AtomicInteger();
    private final IntConsumer computeLocals = this::computeLocals;
    private final IntConsumer sweepShare = this::sweepShare;
    private final IntConsumer walkTops = this::walkTops;
    private Worker[] workers = {};
    private int threads;

    /** Set from outside, so that a compiler for the web, which has no thread pool, reaches none unless a game asks for it. */
    private Consumer<IntConsumer> onEachThread = work -> work.accept(0);

    private record Worker(LocalMatrices locals, PageSweeper sweeper, SubtreeWalker walker) {}

    Propagation(Storage storage) {
        this.storage = storage;
        this.transform = storage.registry.indexOf(Transform.class);
        this.readers = storage.changes.poseReaders(transform);
        this.dirtyRoots = new DirtyRoots(storage, transform);
        makeWorkers(1);
    }

    void setThreads(int count) {
        makeWorkers(count);
        onEachThread = work -> IntStream.range(0, count).parallel().forEach(work);
    }

    private void makeWorkers(int count) {
        workers = new Worker[count];
        Arrays.setAll(
                workers,
                at -> new Worker(
                        new LocalMatrices(Page.ROWS),
                        new PageSweeper(storage, transform),
                        new SubtreeWalker(storage, transform)));
    }

    /** Whether a slot's transform or place has changed since the last run. */
    boolean isMarked(int slot) {
        Page page = storage.pageAt(slot);
        int word = Page.row(slot) >>> 6;
        return ((Changes.unread(page, readers.written(), word) | Changes.unread(page, readers.relinked(), word))
                        & (1L << slot))
                != 0;
    }

    void run() {
        int pageCount = collect();
        int marked = 0;
        for (int at = 0; at < pages.size(); at++) {
            for (long word : PosePage.of(pages.get(at)).dirty) {
                marked += Long.bitCount(word);
            }
        }
        threads = marked >= PARALLEL_THRESHOLD ? workers.length : 1;
        // A loop that marked its rows in advance may still be writing them, and a sweep would use the marks up.
        if (marked > 0
                && !storage.changes.isBeingWritten(transform)
                && marked >= MARKS_PER_SWEPT_PAGE * pageCount
                && listAllIfMostlyInOrder()) {
            share(sweepShare);
            markWhatTheSweepMissed();
        } else {
            share(computeLocals);
        }
        walk(marked < PARALLEL_THRESHOLD);
        for (int at = 0; at < pages.size(); at++) {
            storage.changes.posesDue.set(pages.get(at).index, storage.changes.isBeingWritten(transform));
            PosePage.of(pages.get(at)).endRun(storage.changes.isBeingWritten(transform));
        }
        pages.clear();
    }

    /** Lists the pages that have marks, and counts all that have transforms. */
    private int collect() {
        int pageCount = 0;
        Columns<?>[] byPage = storage.traits.columnsByPage(transform);
        for (int index = 0; index < byPage.length; index++) {
            Columns<?> columns = byPage[index];
            if (columns != null) {
                pageCount++;
                if (columns.marked || storage.changes.posesDue.get(index)) {
                    Page page = storage.pageAt(index << Page.SHIFT);
                    PosePage.of(page).dirty = storage.changes.collect(page, readers.written()).rows;
                    list(page);
                }
            }
        }
        for (int at = 0; at < pages.size(); at++) {
            relink(pages.get(at));
        }
        return pageCount;
    }

    private void list(Page page) {
        if (!PosePage.of(page).anyDirty) {
            PosePage.of(page).anyDirty = true;
            pages.add(page);
        }
    }

    /** Finds the frames of rows that changed parent or gained or lost a transform, and of the latter's children. */
    private void relink(Page page) {
        long[] relinked = storage.changes.collect(page, readers.relinked()).rows;
        for (int row = Bits.next(relinked, 0); row >= 0; row = Bits.next(relinked, row + 1)) {
            Bits.clear(relinked, row);
            if (!Bits.get(page.alive, row)) {
                continue;
            }
            reframe(page.slot(row));
            boolean isNode = page.has(transform, row);
            if (isNode != Bits.get(PosePage.of(page).nodes, row)) {
                Bits.put(PosePage.of(page).nodes, row, isNode);
                for (int child = storage.parentLinks.firstChild(page.slot(row));
                        child != 0;
                        child = storage.parentLinks.nextSibling(child)) {
                    reframe(child);
                }
            }
        }
    }

    private void reframe(int slot) {
        Page page = storage.pageAt(slot);
        if (page.has(transform, Page.row(slot))) {
            PosePage.of(page).setFrame(page, Page.row(slot), Transforms.frame(storage, transform, slot));
            Bits.set(PosePage.of(page).dirty, Page.row(slot));
            list(page);
        }
    }

    private boolean listAllIfMostlyInOrder() {
        pages.clear();
        for (Page page : storage.pages()) {
            if (page != null && page.columns[transform] != null) {
                pages.add(page);
            }
        }
        long far = 0;
        long rows = 0;
        for (int at = 0; at < pages.size(); at++) {
            long[] farRows = PosePage.of(pages.get(at)).far;
            rows += pages.get(at).capacity;
            for (int word = 0; word < Page.WORDS; word++) {
                far += Long.bitCount(farRows[word] & pages.get(at).present(transform, word));
            }
        }
        return far * ROWS_PER_FAR_ROW <= rows;
    }

    private void share(IntConsumer work) {
        turn.set(0);
        if (threads == 1) {
            work.accept(0);
        } else {
            onEachThread.accept(work);
        }
    }

    private int firstOfShare(int worker) {
        return pages.size() * worker / threads;
    }

    private void sweepShare(int worker) {
        for (int at = firstOfShare(worker); at < firstOfShare(worker + 1); at++) {
            workers[worker].locals().computePage(pages.get(at), transform);
            workers[worker].sweeper().sweep(pages.get(at), pages.get(firstOfShare(worker)).index);
        }
    }

    /** Leaves dirty only the rows that the sweep reached before it had recomputed their frame. */
    private void markWhatTheSweepMissed() {
        for (int worker = 0; worker < threads; worker++) {
            for (int at = firstOfShare(worker); at < firstOfShare(worker + 1); at++) {
                Page page = pages.get(at);
                PosePage poses = PosePage.of(page);
                poses.anyDirty = false;
                for (int word = 0; word < Page.WORDS; word++) {
                    poses.dirty[word] = 0;
                    for (long far = poses.far[word] & page.present(transform, word); far != 0; far &= far - 1) {
                        int frame = poses.frames[Bits.lowest(word, far)];
                        if (!PageSweeper.isInOrder(frame, page, pages.get(firstOfShare(worker)).index)
                                && PageSweeper.wasSwept(storage, frame)) {
                            poses.dirty[word] |= far & -far;
                            poses.anyDirty = true;
                        }
                    }
                }
            }
        }
    }

    private void computeLocals(int worker) {
        for (int at = turn.getAndIncrement(); at < pages.size(); at = turn.getAndIncrement()) {
            workers[worker].locals().computePage(pages.get(at), transform);
        }
    }

    private void walk(boolean fewAreDirty) {
        for (int at = 0; at < pages.size(); at++) {
            if (PosePage.of(pages.get(at)).anyDirty) {
                dirtyRoots.findIn(pages.get(at), fewAreDirty);
            }
        }
        if (dirtyRoots.slots.size() <= TOPS_PER_TURN) {
            threads = 1;
        }
        share(walkTops);
        for (int at = 0; at < dirtyRoots.leaves.size(); at++) {
            int leaf = (int) dirtyRoots.leaves.get(at);
            Transforms.place(storage, PosePage.of(storage.pageAt(leaf)), Page.row(leaf));
        }
        dirtyRoots.clear();
    }

    private void walkTops(int worker) {
        for (int start = turn.getAndAdd(TOPS_PER_TURN);
                start < dirtyRoots.slots.size();
                start = turn.getAndAdd(TOPS_PER_TURN)) {
            for (int at = start; at < Math.min(start + TOPS_PER_TURN, dirtyRoots.slots.size()); at++) {
                workers[worker].walker().walk((int) dirtyRoots.slots.get(at));
            }
        }
    }
}
