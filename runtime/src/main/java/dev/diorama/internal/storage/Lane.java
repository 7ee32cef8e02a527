package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The pages that one {@link Kind} of entity is spawned into, or that all the others share. */
public final class Lane {
    public final Storage storage;
    /** By page number: may have a free row. No BitSet, whose call would slow every loop that destroys entities. */
    long[] roomy = {};

    @Nullable
    Page current;

    Lane(Storage storage) {
        this.storage = storage;
    }

    void release(Page page) {
        Bits.clear(roomy, page.index);
        if (current == page) {
            current = null;
        }
    }

    void admit(Page page) {
        page.lane = this;
        if (page.index >>> 6 >= roomy.length) {
            roomy = Arrays.copyOf(roomy, (page.index >>> 5) + 1);
        }
    }
}
