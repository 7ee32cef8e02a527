package dev.diorama.hierarchy;

import dev.diorama.core.Transform;
import dev.diorama.world.storage.Bits;
import dev.diorama.world.storage.ChangeReader;
import dev.diorama.world.storage.LongList;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Brings cached world matrices up to date: local matrices for the marked rows, in storage order, then one walk from
 * each marked node that has no marked ancestor. No order is kept between runs, so spawning, destroying and reparenting
 * cost nothing beyond their own subtrees.
 */
final class Propagation {
    /** Below this many marked rows, waking another thread costs more than it saves. */
    private static final int PARALLEL_THRESHOLD = 512;

    private static final int TOPS_PER_TURN = 16;

    final Storage storage;
    final int transform;
    final ChangeReader reader;

    private final List<Page> dirtyPages = new ArrayList<>();
    private final LongList tops = new LongList();
    private final AtomicInteger turn = new AtomicInteger();
    private SubtreeWalker[] walkers;

    Propagation(Storage storage) {
        this.storage = storage;
        this.transform = storage.registry.indexOf(Transform.class);
        this.reader = storage.changes.poseReader(transform);
        this.walkers = new SubtreeWalker[] {new SubtreeWalker(storage, transform)};
    }

    void setThreads(int threads) {
        walkers = new SubtreeWalker[threads];
        Arrays.setAll(walkers, at -> new SubtreeWalker(storage, transform));
    }

    void run() {
        int marked = collect();
        for (int at = 0; at < dirtyPages.size(); at++) {
            findTops(dirtyPages.get(at));
        }
        boolean parallel = walkers.length > 1 && marked >= PARALLEL_THRESHOLD;
        turn.set(0);
        if (parallel) {
            IntStream.range(0, walkers.length).parallel().forEach(this::computeLocals);
            turn.set(0);
            IntStream.range(0, walkers.length).parallel().forEach(this::walkTops);
        } else if (marked > 0) {
            computeLocals(0);
            turn.set(0);
            walkTops(0);
        }
        // A loop that marked its rows in advance may still be writing them.
        for (int at = 0; !storage.isFrozen() && at < dirtyPages.size(); at++) {
            Arrays.fill(PosePage.of(dirtyPages.get(at)).dirty, 0);
        }
        dirtyPages.clear();
        tops.truncate(0);
    }

    private int collect() {
        Page[] pages = storage.pages();
        for (Page page : pages) {
            if (page != null && page.columns[transform] != null) {
                PosePage poses = PosePage.of(page);
                poses.dirty = storage.changes.collect(page, reader);
                poses.forgetSearches();
            }
        }
        for (Page page : pages) {
            if (page != null && page.columns[transform] != null && page.links != null) {
                markChildrenOfBareRows(page);
            }
        }
        int marked = 0;
        for (Page page : pages) {
            if (page != null && page.columns[transform] != null) {
                int before = marked;
                for (long word : PosePage.of(page).dirty) {
                    marked += Long.bitCount(word);
                }
                if (marked > before) {
                    dirtyPages.add(page);
                }
            }
        }
        return marked;
    }

    /** The children of an entity that lost its transform are relative to nothing from now on. */
    private void markChildrenOfBareRows(Page page) {
        long[] dirty = PosePage.of(page).dirty;
        for (int word = 0; word < Page.WORDS; word++) {
            for (long rows = dirty[word] & ~page.present(transform, word); rows != 0; rows &= rows - 1) {
                int parent = page.slot(Bits.lowest(word, rows));
                for (int child = storage.family.firstChild(parent);
                        child != 0;
                        child = storage.family.nextSibling(child)) {
                    if (storage.pageAt(child).has(transform, Page.row(child))) {
                        Bits.set(PosePage.of(storage.pageAt(child)).dirty, Page.row(child));
                    }
                }
            }
        }
    }

    private void findTops(Page page) {
        long[] dirty = PosePage.of(page).dirty;
        for (int word = 0; word < Page.WORDS; word++) {
            for (long rows = dirty[word] & page.present(transform, word); rows != 0; rows &= rows - 1) {
                int slot = page.slot(Bits.lowest(word, rows));
                if (!hasDirtyAncestor(slot)) {
                    tops.add(slot);
                }
            }
        }
    }

    /** Remembers the answer along the way, so that many marked leaves on one long trunk climb it once. */
    private boolean hasDirtyAncestor(int slot) {
        int first = Transforms.frame(storage, transform, slot);
        int stop = first;
        boolean found = false;
        for (; stop != 0; stop = Transforms.frame(storage, transform, stop)) {
            PosePage poses = PosePage.of(storage.pageAt(stop));
            int row = Page.row(stop);
            if (Bits.get(poses.dirty, row)) {
                found = true;
                break;
            }
            if (Bits.get(poses.searched, row)) {
                found = Bits.get(poses.covered, row);
                break;
            }
        }
        for (int above = first; above != stop; above = Transforms.frame(storage, transform, above)) {
            PosePage poses = PosePage.of(storage.pageAt(above));
            Bits.set(poses.searched, Page.row(above));
            Bits.put(poses.covered, Page.row(above), found);
            poses.anySearched = true;
        }
        return found;
    }

    private void computeLocals(int walker) {
        for (int at = turn.getAndIncrement(); at < dirtyPages.size(); at = turn.getAndIncrement()) {
            walkers[walker].locals.computePage(dirtyPages.get(at), transform);
        }
    }

    private void walkTops(int walker) {
        for (int start = turn.getAndAdd(TOPS_PER_TURN); start < tops.size(); start = turn.getAndAdd(TOPS_PER_TURN)) {
            for (int at = start; at < Math.min(start + TOPS_PER_TURN, tops.size()); at++) {
                walkers[walker].walk((int) tops.get(at));
            }
        }
    }
}
