package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.world.HookCause;
import java.util.Arrays;

/** Destroys entities whose end others must hear of or share: every hook runs while the whole subtree can still be read. */
public final class SubtreeDestroyer {
    private final Storage storage;

    /** A stack, since a hook may destroy another subtree. */
    private final LongList destroying = new LongList();

    private int unfinished;

    public SubtreeDestroyer(Storage storage) {
        this.storage = storage;
    }

    public boolean isAtWork() {
        return unfinished > 0;
    }

    public void destroy(long root, HookCause cause) {
        int start = destroying.size();
        // A part that an outer call is already destroying is left to that call.
        storage.parentLinks.collect(root, destroying, entity -> !storage.isDying(entity));
        for (int at = start; at < destroying.size(); at++) {
            Bits.set(storage.page(destroying.get(at)).dying, Page.row(destroying.get(at)));
        }
        unfinished++;
        if (storage.hooks.runner.isTooDeep()) {
            postpone(start, cause);
        } else {
            finish(start, cause);
            storage.reclaimer.runIfIdle();
        }
    }

    private void postpone(int start, HookCause cause) {
        long[] subtree = new long[destroying.size() - start];
        Arrays.setAll(subtree, at -> destroying.get(start + at));
        destroying.truncate(start);
        storage.hooks.runner.postpone(() -> {
            int top = destroying.size();
            Arrays.stream(subtree).forEach(destroying::add);
            finish(top, cause);
        });
    }

    private void finish(int start, HookCause cause) {
        int end = destroying.size();
        storage.hooks.runner.beginChange();
        try {
            for (int at = end - 1; at >= start; at--) {
                storage.hooks.beforeDestroy(destroying.get(at), cause);
            }
            for (int at = start; at < end && cause == HookCause.DESTROYED; at++) {
                storage.reactions.destroying(destroying.get(at));
            }
        } finally {
            for (int at = end - 1; at >= start; at--) {
                storage.parentLinks.orphanChildren(destroying.get(at));
                Page page = storage.page(destroying.get(at));
                Bits.clear(page.dying, Page.row(destroying.get(at)));
                storage.release(page, destroying.get(at));
            }
            // The hooks may have made cursors.
            storage.revision.count++;
            destroying.truncate(start);
            unfinished--;
            storage.reactions.react();
            storage.hooks.runner.endChange();
        }
    }
}
