package dev.diorama.world.storage;

/** Destroys entities whose end others must hear of or share: every hook runs while the whole subtree can still be read. */
final class SubtreeDestroyer {
    private final Storage storage;
    /** A stack, since a hook may destroy another subtree. */
    private final LongList destroying = new LongList();

    SubtreeDestroyer(Storage storage) {
        this.storage = storage;
    }

    void destroy(long root) {
        int start = destroying.size();
        // A part that an outer call is already destroying is left to that call.
        storage.family.collect(root, destroying, entity -> !storage.isDying(entity));
        int end = destroying.size();
        for (int at = start; at < end; at++) {
            Bits.set(storage.page(destroying.get(at)).dying, Page.row(destroying.get(at)));
        }
        try {
            for (int at = end - 1; at >= start; at--) {
                storage.hooks.beforeDestroy(destroying.get(at));
            }
        } finally {
            for (int at = end - 1; at >= start; at--) {
                storage.family.orphanChildren(destroying.get(at));
                Page page = storage.page(destroying.get(at));
                Bits.clear(page.dying, Page.row(destroying.get(at)));
                storage.release(page, destroying.get(at));
            }
            destroying.truncate(start);
        }
    }
}
