package dev.diorama.hierarchy;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.ParentLinks;
import dev.diorama.internal.storage.Storage;
import java.util.Arrays;
import java.util.Objects;

/** Recomputes the world matrices of a subtree from cached local ones. Each thread needs its own. */
final class SubtreeWalker {

    private final Storage storage;
    private final int transform;
    private int[] parents = new int[64];

    SubtreeWalker(Storage storage, int transform) {
        this.storage = storage;
        this.transform = transform;
    }

    void walk(int top) {
        Transforms.place(storage, PosePage.of(storage.pageAt(top)), Page.row(top));
        parents[0] = top;
        int count = 1;
        // Breadth first, so that a multiplication seldom waits for the one just before it.
        for (int next = 0; next < count; next++) {
            count = placeChildren(parents[next], count);
        }
    }

    private int placeChildren(int parent, int queued) {
        Page page = storage.pageAt(parent);
        int[] links = page.links;
        if (links == null) {
            return queued;
        }
        float[] above = PosePage.of(page).world;
        int from = Page.row(parent) * PosePage.FLOATS;
        int count = queued;
        for (int child = links[Page.row(parent) * ParentLinks.LINKS + ParentLinks.FIRST_CHILD]; child != 0; ) {
            if (child >>> Page.SHIFT != page.index) {
                page = storage.pageAt(child);
                links = Objects.requireNonNull(page.links);
            }
            int row = Page.row(child);
            if (page.has(transform, row)) {
                PosePage poses = PosePage.of(page);
                Affine.multiply(above, from, poses.local, row * PosePage.FLOATS, poses.world, row * PosePage.FLOATS);
                if (count == parents.length) {
                    parents = Arrays.copyOf(parents, count * 2);
                }
                // Queued only if it has children, without a branch that half of all nodes would mispredict.
                parents[count] = child;
                count += -links[row * ParentLinks.LINKS + ParentLinks.FIRST_CHILD] >>> 31;
            }
            child = links[row * ParentLinks.LINKS + ParentLinks.NEXT];
        }
        return count;
    }
}
