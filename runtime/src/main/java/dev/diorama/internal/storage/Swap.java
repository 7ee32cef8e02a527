package dev.diorama.internal.storage;

import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.RowSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/**
 * Drops scenes from a live storage and joins a staging one to it, a page at a time rather than an entity at a time.
 * Every page is a cache miss here, so one that goes is never touched, and the tables of pages change by ranges.
 */
public final class Swap {

    private final Storage live;
    private final List<Page> unswept;

    /** The pages that lose some of their rows. */
    private final List<Page> shared = new ArrayList<>();

    /** The numbers of the pages that go whole, and of those and the shared ones. */
    private final BitSet doomed = new BitSet();

    private final BitSet leaving = new BitSet();

    public Swap(Storage live) {
        this.live = live;
        this.unswept = live.unswept;
    }

    /**
     * Marks the entities of some scenes as dying, except those carried. Until {@link #drop}, they can still be read.
     *
     * @param carried whole subtrees
     */
    public void doom(Collection<Owner> scenes, RowSet carried) {
        live.beginStructuralChange();
        live.holdings.findPagesOf(scenes, doomed);
        doomed.andNot(carried.pages);
        live.doomed = doomed;
        BitSet others = live.holdings.sharedPages();
        others.or(carried.pages);
        others.andNot(doomed);
        for (int index = others.nextSetBit(0); index >= 0; index = others.nextSetBit(index + 1)) {
            Page page = live.pageAt(index << Page.SHIFT);
            long[] spared = carried.rowsOf(index);
            if (page.aliveCount == 0) {
                doomed.set(index);
            } else if (spared != null || page.owners.sole() == null) {
                doomRows(page, scenes, spared == null ? Bits.create() : spared);
                shared.add(page);
                leaving.set(page.index);
            }
        }
        leaving.or(doomed);
        live.slots.withdraw(doomed);
    }

    private void doomRows(Page page, Collection<Owner> scenes, long[] spared) {
        long[] owned = page.rowsOf(scenes);
        for (int word = 0; word < Page.WORDS; word++) {
            page.dying[word] = owned[word] & ~spared[word];
        }
        live.guids.outliveScenes(page, spared);
    }

    /** Runs the remove hooks of what was doomed. */
    public void releaseDoomed() {
        if (live.hooks.watchDestruction()) {
            List<Page> pages = new ArrayList<>();
            for (int index = leaving.nextSetBit(0); index >= 0; index = leaving.nextSetBit(index + 1)) {
                pages.add(live.pageAt(index << Page.SHIFT));
            }
            live.hooks.beforeDrop(pages);
        }
    }

    /** Takes what was doomed out of the world. References to it wait for its return. */
    public void drop(Collection<Owner> scenes) {
        if (!leaving.isEmpty()) {
            live.unbinder.detachFrom(leaving, live::isDying);
        }

        for (Page page : shared) {
            mask(page);
            page.pruneOwners();
            if (page.aliveCount == 0) {
                doomed.set(page.index);
            }
        }
        for (int at = unswept.size() - 1; at >= 0; at--) {
            if (doomed.get(unswept.get(at).index)) {
                unswept.remove(at);
            }
        }
        live.detach(doomed);
        live.holdings.forget(scenes);
        live.guids.scenes.removeAll(scenes);
        doomed.clear();
        shared.clear();
        leaving.clear();
        live.doomed = null;
    }

    private void mask(Page page) {

        for (int word = 0; word < Page.WORDS; word++) {
            long rows = page.dying[word];
            if (rows != 0) {
                if (page.unswept == null) {
                    page.unswept = Bits.create();
                    unswept.add(page);
                }
                page.unswept[word] |= rows;
                page.killAll(word, rows);
                live.size -= Long.bitCount(rows);
            }
        }
    }

    /** Moves a staging storage's pages into the live one, and queues their add hooks. The caller holds the hooks. */
    public void adopt(Storage staging) {

        live.traits.inheritSingletons(staging.traits);
        Page[] arrived = staging.pages;
        live.attachAll(staging);
        live.guids.absorb(staging.guids);
        live.references.absorb(staging);
        staging.forgetPages();
        for (int at = 0; live.hooks.adds.any() && at < arrived.length; at++) {
            if (arrived[at] != null) {
                live.hooks.arrived(arrived[at]);
            }
        }
    }

    /** Frees the rows that a swap dropped from one page that stayed, which bounds what tidying adds to a frame. */
    public void sweep() {
        if (!unswept.isEmpty()) {
            Page page = unswept.remove(unswept.size() - 1);
            long[] rows = page.unswept;
            page.unswept = null;
            for (int row = rows == null ? -1 : Bits.next(rows, 0);
                    rows != null && row >= 0;
                    row = Bits.next(rows, row + 1)) {
                page.wipe(row);
                FreeSlots.freeHeld(page, row);
            }
        }
    }
}
