package dev.diorama.internal.storage.events;

import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.world.HookCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The traits whose add hooks have yet to run. Each hook runs for every entity of a batch before the next hook does, so
 * one on a joint finds the bodies of both its ends.
 */
final class AddQueue {
    private final Storage storage;
    private final HookList hooks;
    private final HookRunner runner;

    /** Pairs of entity and trait index. The entity is 0 once it has dropped out. */
    private final LongList queue = new LongList();

    /** By pair. */
    private final List<HookCause> causes = new ArrayList<>();

    /** The pairs whose hooks are running. */
    private long[] running = new long[8];

    private int runningSize;

    /** Traits that a hook added while one that they require still awaited its own hooks. */
    private final List<Pending> overdue = new ArrayList<>();

    private int openBatches;

    private record Pending(long entity, int trait, HookCause cause) {}

    AddQueue(Storage storage, HookList hooks, HookRunner runner) {
        this.storage = storage;
        this.hooks = hooks;
        this.runner = runner;
    }

    int size() {
        return queue.size();
    }

    void add(long entity, int trait, HookCause cause) {
        Page page = storage.page(entity);
        page.setUnannounced(trait, Page.row(entity), true);
        page.setPartlyAnnounced(trait, Page.row(entity), false);
        enqueue(entity, trait, cause);
    }

    private void enqueue(long entity, int trait, HookCause cause) {
        queue.add(entity);
        queue.add(trait);
        causes.add(cause);
    }

    void explain(int from, Hooks.Causes why) {
        for (int at = from; at < queue.size(); at += 2) {
            boolean isOpen = causes.get(at / 2) == HookCause.ADDED && storage.isAlive(queue.get(at));
            HookCause cause = isOpen ? why.of(queue.get(at), (int) queue.get(at + 1)) : null;
            if (cause != null) {
                causes.set(at / 2, cause);
            }
        }
    }

    boolean isRunning(long entity, int trait) {
        for (int at = 0; at < runningSize; at += 2) {
            if (running[at] == entity && running[at + 1] == trait) {
                return true;
            }
        }
        return false;
    }

    /** Runs the hooks of all that was queued from a position on. */
    void announce(int from) {
        if (runner.isTooDeep()) {
            List<Pending> batch = new ArrayList<>();
            for (int at = from; at < queue.size(); at += 2) {
                batch.add(pendingAt(at));
            }
            truncate(from);
            runner.postpone(() -> {
                int held = storage.hooks.hold();
                batch.forEach(this::requeue);
                storage.hooks.release(held);
            });
            return;
        }
        openBatches++;
        try {
            runBatch(from);
            while (openBatches == 1 && !overdue.isEmpty()) {
                truncate(from);
                overdue.forEach(this::requeue);
                overdue.clear();
                runBatch(from);
            }
        } finally {
            openBatches--;
            truncate(from);
        }
    }

    private Pending pendingAt(int at) {
        return new Pending(queue.get(at), (int) queue.get(at + 1), causes.get(at / 2));
    }

    private void requeue(Pending pending) {
        enqueue(pending.entity(), pending.trait(), pending.cause());
    }

    private void truncate(int size) {
        queue.truncate(size);
        for (int at = causes.size() - 1; at >= size / 2; at--) {
            causes.remove(at);
        }
    }

    private void runBatch(int from) {
        int end = queue.size();
        // Trait indexes wrap around in this mask, which only spares searching the batch for most absent traits.
        long mayBePresent = 0;
        for (int at = from; at < end; at += 2) {
            int trait = (int) queue.get(at + 1);
            mayBePresent |= 1L << trait;
            if (!hooks.any(trait) && storage.isAlive(queue.get(at))) {
                storage.page(queue.get(at)).setUnannounced(trait, Page.row(queue.get(at)), false);
            }
        }
        for (HookList.Step step : hooks.steps()) {
            int trait = step.entry().trait;
            for (int at = from; (mayBePresent & (1L << trait)) != 0 && at < end; at += 2) {
                if (queue.get(at + 1) == trait) {
                    run(at, step);
                }
            }
        }
    }

    private void run(int at, HookList.Step step) {
        long entity = queue.get(at);
        int trait = step.entry().trait;
        if (!storage.traits.has(entity, trait) || !isDue(at, step)) {
            queue.set(at, 0);
            return;
        }
        Page page = storage.page(entity);
        page.setUnannounced(trait, Page.row(entity), false);
        page.setPartlyAnnounced(trait, Page.row(entity), !step.last());
        runHook(step.entry(), entity, causes.get(at / 2));
    }

    void runHook(HookList.Entry entry, long entity, HookCause cause) {
        int depth = runningSize;
        if (depth == running.length) {
            running = Arrays.copyOf(running, 2 * depth);
        }
        running[depth] = entity;
        running[depth + 1] = entry.trait;
        runningSize = depth + 2;
        try {
            runner.run(entry, entity, Hooks.NO_DETAIL, cause);
        } finally {
            runningSize = depth;
        }
    }

    /** False if an earlier hook has replaced the value, whose own batch then ran them all. */
    private boolean isDue(int at, HookList.Step step) {
        Page page = storage.page(queue.get(at));
        int row = Page.row(queue.get(at));
        int trait = step.entry().trait;
        if (!step.first()) {
            return page.isPartlyAnnounced(trait, row);
        }
        if (!page.isUnannounced(trait, row)) {
            return false;
        }
        for (int required : storage.traits.requirements.foundations(trait)) {
            if (openBatches > 1 && (page.isUnannounced(required, row) || page.isPartlyAnnounced(required, row))) {
                overdue.add(pendingAt(at));
                return false;
            }
        }
        return true;
    }
}
