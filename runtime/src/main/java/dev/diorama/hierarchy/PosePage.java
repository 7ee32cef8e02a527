package dev.diorama.hierarchy;

import dev.diorama.world.storage.Bits;
import dev.diorama.world.storage.Page;
import java.util.Arrays;

/** The cached matrices of one page, which travel with it through a swap. Each is 12 floats, column by column. */
final class PosePage {
    static final int FLOATS = 12;

    final float[] local = new float[Page.ROWS * FLOATS];
    final float[] world = new float[Page.ROWS * FLOATS];
    /** The page's change marks, as of the propagation under way. */
    long[] dirty = Bits.create();

    /** Rows whose ancestors this propagation has searched, and those among them that have a dirty one. */
    final long[] searched = Bits.create();

    final long[] covered = Bits.create();
    boolean anySearched;

    static PosePage of(Page page) {
        if (page.poses == null) {
            page.poses = new PosePage();
        }
        return (PosePage) page.poses;
    }

    void forgetSearches() {
        if (anySearched) {
            Arrays.fill(searched, 0);
            anySearched = false;
        }
    }
}
