package dev.diorama.internal.storage;

import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import org.jspecify.annotations.Nullable;

/** The loops that are under way. No row is reused until the outermost ends, and some forbid structural changes. */
public final class OpenLoops {
    private final Storage storage;
    private final LongList freed = new LongList();
    private int depth;

    OpenLoops(Storage storage) {
        this.storage = storage;
    }

    /**
     * Opens a loop.
     *
     * @param frozen the loop's name if it cannot bear structural changes
     * @return what {@link #end} needs
     */
    public @Nullable String begin(@Nullable String frozen) {
        String outer = storage.revision.frozenBy;
        depth++;
        if (frozen != null) {
            storage.revision.frozenBy = frozen;
        }
        return outer;
    }

    public void end(@Nullable String outer) {
        storage.revision.frozenBy = outer;
        if (--depth == 0) {
            while (!freed.isEmpty()) {
                long entity = freed.removeLast();
                FreeSlots.freeHeld(storage.pageAt((int) entity), Page.row(entity));
            }
            storage.reclaimer.runIfIdle();
        }
    }

    public int depth() {
        return depth;
    }

    /** Makes a dead entity's row available again, now or when the loops have ended. */
    void free(Page page, long entity) {
        if (depth == 0) {
            FreeSlots.free(page, Page.row(entity));
        } else {
            Bits.set(page.held, Page.row(entity));
            freed.add(entity);
        }
    }
}
