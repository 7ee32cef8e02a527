package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.storage.sets.RowSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** Which entities wait for which guids, so that binding looks only at those that something may have changed for. */
final class Waiters {
    private final Storage storage;

    /** It may list an entity that has since died or stopped waiting. */
    private final Map<Guid, LongList> byTarget = new HashMap<>();

    private RowSet due = new RowSet();
    private int listed;
    private int pruneAt = 64;
    private boolean isPruning;

    Waiters(Storage storage) {
        this.storage = storage;
    }

    /** Has the next binding look at an entity. */
    void makeDue(long referrer) {
        due.add(referrer);
    }

    /** Notes that binding has looked at an entity, and has not found its target. */
    void add(long referrer, Guid target) {
        LongList referrers = byTarget.computeIfAbsent(target, unused -> new LongList());
        if (referrers.isEmpty() || referrers.get(referrers.size() - 1) != referrer) {
            referrers.add(referrer);
            listed++;
        }
    }

    /** An entity has this guid now. */
    void named(Guid guid) {
        LongList referrers = byTarget.isEmpty() ? null : byTarget.remove(guid);
        for (int at = 0; referrers != null && at < referrers.size(); at++) {
            due.add(referrers.get(at));
            listed--;
        }
    }

    /** Does the same for the entities of a staging that has just joined, going through whichever are fewer. */
    void joined(Storage staging) {
        if (staging.size() < byTarget.size()) {
            staging.forEach(entity -> named(storage.guids.of(entity)));
        } else {
            lookForEveryTarget();
        }
    }

    private void lookForEveryTarget() {
        if (byTarget.isEmpty()) {
            return;
        }
        for (Guid target : new ArrayList<>(byTarget.keySet())) {
            if (storage.guids.find(target) != 0) {
                named(target);
            }
        }
    }

    /** The slots to look at, which then are no longer due. */
    RowSet takeDue() {
        if (storage.guids.anyRenamed()) {
            // An entity may be awaited under a guid that it once had.
            lookForEveryTarget();
        }
        if (listed > pruneAt) {
            // Binding lists again those that still wait.
            new ArrayList<>(byTarget.keySet()).forEach(this::named);
            isPruning = true;
        }
        RowSet taken = due;
        due = taken.isEmpty() ? taken : new RowSet();
        return taken;
    }

    /** Ends what {@link #takeDue} began. */
    void bound() {
        if (isPruning) {
            pruneAt = 2 * listed + 64;
            isPruning = false;
        }
    }
}
