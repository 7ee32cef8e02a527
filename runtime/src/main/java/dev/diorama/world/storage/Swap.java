package dev.diorama.world.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** Drops scenes from a live storage and joins a staging one to it, a page at a time rather than an entity at a time. */
public final class Swap {
    /** Bounds what tidying after a swap adds to one frame. */
    private static final int PAGES_PER_SWEEP = 2;

    private final Storage live;
    private final List<Page> unswept = new ArrayList<>();
    private final List<Page> leaving = new ArrayList<>();

    public Swap(Storage live) {
        this.live = live;
    }

    /**
     * Marks the entities of some scenes as dying, except those carried. Until {@link #drop}, they can still be read.
     *
     * @param carried whole subtrees
     */
    public void doom(Collection<Owner> scenes, long[] carried) {
        live.beginStructuralChange();
        BitSet shared = new BitSet();
        for (long entity : carried) {
            shared.set((int) entity >>> Page.SHIFT);
        }
        for (Page page : live.pages) {
            if (page == null) {
                continue;
            }
            if (page.aliveCount == 0
                    || (page.owners == null && !shared.get(page.index) && scenes.contains(page.soleOwner))) {
                page.doomed = true;
                live.slots.withdraw(page);
                leaving.add(page);
            } else if (doomRows(page, scenes)) {
                leaving.add(page);
            }
        }
        for (long entity : carried) {
            Page page = live.pageAt((int) entity);
            Bits.clear(page.dying, Page.row(entity));
            if (Bits.get(page.hasGuid, Page.row(entity)) && live.guids.scenes.contains(page.owner(Page.row(entity)))) {
                live.guids.outliveScene(entity);
            }
        }
    }

    private static boolean doomRows(Page page, Collection<Owner> scenes) {
        if (page.owners == null) {
            boolean goes = scenes.contains(page.soleOwner);
            if (goes) {
                System.arraycopy(page.alive, 0, page.dying, 0, Page.WORDS);
            }
            return goes;
        }
        Owner last = null;
        boolean goes = false;
        for (int row = Bits.next(page.alive, 0); row >= 0; row = Bits.next(page.alive, row + 1)) {
            if (page.owners[row] != last) {
                last = page.owners[row];
                goes = scenes.contains(last);
            }
            Bits.put(page.dying, row, goes);
        }
        return true;
    }

    /** Runs the remove hooks of what was doomed. */
    public void releaseDoomed() {
        for (int at = 0; live.hooks.watchDestruction() && at < leaving.size(); at++) {
            live.hooks.beforeDrop(leaving.get(at));
        }
    }

    /** Takes what was doomed out of the world. References to it wait for its return. */
    public void drop(Collection<Owner> scenes) {
        if (!leaving.isEmpty()) {
            BitSet pages = new BitSet();
            leaving.forEach(page -> pages.set(page.index));
            live.references.detachFrom(pages, live::isDying);
        }
        BitSet returned = new BitSet();
        for (Page page : leaving) {
            live.size -= page.aliveCount;
            if (!page.doomed) {
                mask(page);
            }
            if (page.doomed || page.aliveCount == 0) {
                live.pages[page.index] = null;
                live.traits.list(page.index, null);
                live.slots.withdraw(page);
                returned.set(page.index);
            } else {
                live.size += page.aliveCount;
            }
        }
        leaving.clear();

        unswept.removeIf(page -> returned.get(page.index));
        live.allocator.giveBack(returned);
        live.guids.scenes.removeAll(scenes);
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
            }
        }
    }

    /** Moves a staging storage's pages into the live one, and queues their add hooks. The caller holds the hooks. */
    public void adopt(Storage staging) {
        live.references.absorb(staging);
        live.traits.inheritSingletons(staging.traits);
        List<Page> arrived = new ArrayList<>();
        for (Page page : staging.pages) {
            if (page != null) {
                live.attach(page);
                arrived.add(page);
            }
        }
        live.guids.scenes.addAll(staging.guids.scenes);
        live.guids.absorbLoose(staging.guids);
        staging.forgetPages();
        for (int at = 0; live.hooks.any(Hooks.Event.ADD) && at < arrived.size(); at++) {
            live.hooks.arrived(arrived.get(at));
        }
    }

    /** Frees a few of the rows that swaps have dropped from pages that stayed. */
    public void sweep() {
        for (int done = 0; done < PAGES_PER_SWEEP && !unswept.isEmpty(); done++) {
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
