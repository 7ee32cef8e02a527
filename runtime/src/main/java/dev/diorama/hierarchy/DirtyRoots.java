package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.ParentLinks;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The dirty nodes that have no dirty ancestor. Walking down from them reaches every stale matrix once. Where few are
 * dirty, the leaves are listed apart, since placing one again after the walks costs less than a look at its ancestors.
 */
final class DirtyRoots {
    /** A climb of no more than this is cheaper to repeat than to remember. */
    private static final int SHORT_CLIMB = 12;

    final LongList slots = new LongList();
    final LongList leaves = new LongList();

    private final Storage storage;
    private final int transform;
    private final List<PosePage> searched = new ArrayList<>();

    DirtyRoots(Storage storage, int transform) {
        this.storage = storage;
        this.transform = transform;
    }

    void findIn(Page page, boolean fewAreDirty) {
        PosePage poses = PosePage.of(page);
        for (int word = 0; word < Page.WORDS; word++) {
            for (long rows = poses.dirty[word] & page.present(transform, word); rows != 0; rows &= rows - 1) {
                int row = Bits.lowest(word, rows);
                if (fewAreDirty && !ParentLinks.hasChildren(page, row)) {
                    leaves.add(page.slot(row));
                } else if (!isUnderDirt(poses.frames[row])) {
                    slots.add(page.slot(row));
                }
            }
        }
    }

    void clear() {
        slots.truncate(0);
        leaves.truncate(0);
        for (int at = 0; at < searched.size(); at++) {
            Arrays.fill(searched.get(at).searched, 0);
            searched.get(at).anySearched = false;
        }
        searched.clear();
    }

    /** Remembers the answer along the way, so that many dirty leaves on one long trunk climb it once. */
    private boolean isUnderDirt(int first) {
        int stop = first;
        boolean found = false;
        int climbed = 0;
        for (; stop != 0; climbed++) {
            PosePage poses = PosePage.of(storage.pageAt(stop));
            int row = Page.row(stop);
            if (Bits.get(poses.dirty, row) || Bits.get(poses.searched, row)) {
                found = Bits.get(poses.dirty, row) || Bits.get(poses.covered, row);
                break;
            }
            stop = poses.frames[row];
        }
        for (int above = first; climbed > SHORT_CLIMB && above != stop; ) {
            PosePage poses = PosePage.of(storage.pageAt(above));
            Bits.set(poses.searched, Page.row(above));
            Bits.put(poses.covered, Page.row(above), found);
            if (!poses.anySearched) {
                poses.anySearched = true;
                searched.add(poses);
            }
            above = poses.frames[Page.row(above)];
        }
        return found;
    }
}
