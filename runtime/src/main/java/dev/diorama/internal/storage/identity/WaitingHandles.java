package dev.diorama.internal.storage.identity;

import dev.diorama.spi.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The handles that stand for entities which are not loaded, one per guid. A game may keep one anywhere, so none is ever
 * given up. A live world shares them with its staging worlds and copies, on any thread.
 */
public final class WaitingHandles {
    private final Map<Guid, Long> byTarget = new HashMap<>();
    private final List<Guid> targets = new ArrayList<>();

    synchronized long of(Guid target) {
        return byTarget.computeIfAbsent(target, unused -> {
            targets.add(target);
            return Values.FIRST_WAITING - (targets.size() - 1);
        });
    }

    /** Null if this is none of the handles that were given out. */
    synchronized @Nullable Guid targetOf(long handle) {
        return handle <= Values.FIRST_WAITING && Values.FIRST_WAITING - handle < targets.size()
                ? targets.get((int) (Values.FIRST_WAITING - handle))
                : null;
    }

    synchronized boolean wasAwaited(Guid target) {
        return byTarget.containsKey(target);
    }
}
