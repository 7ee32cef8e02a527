package dev.diorama.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The cache's bookkeeping: which slots exist, who holds them and what is left to do. It runs none of the game's code,
 * and its callers hold its monitor. A slot lives while an owner reaches it, so dependency cycles are freed too.
 */
final class AssetGraph {
    private final AssetManifest manifest;
    private final Map<String, AssetTable<?>> tables = new ConcurrentHashMap<>();
    private final Set<AssetSlot> slots = new LinkedHashSet<>();
    /** Everything uploaded and not yet disposed, oldest first. */
    private final List<Upload> uploads = new ArrayList<>();

    final Set<AssetOwner> owners = new LinkedHashSet<>();
    /** Attempts that no worker has been given yet. */
    final Deque<Attempt> unstarted = new ArrayDeque<>();

    final Deque<Job> jobs = new ArrayDeque<>();
    /** Calls to loaders' dispose and discard. */
    final Deque<Runnable> garbage = new ArrayDeque<>();

    boolean needsSweep;
    boolean closed;

    AssetGraph(AssetManifest manifest) {
        this.manifest = manifest;
    }

    @SuppressWarnings("unchecked") // A kind's name stands for one type.
    <A> AssetTable<A> table(AssetKind<A> kind) {
        return (AssetTable<A>) tables.computeIfAbsent(kind.name(), name -> new AssetTable<>());
    }

    boolean loads(String kind) {
        AssetTable<?> table = tables.get(kind);
        return table != null && table.registered != null;
    }

    @Nullable
    AssetSlot cached(String kind, String reference) {
        AssetTable<?> table = tables.get(kind);
        return table == null ? null : table.slots.get(reference);
    }

    /** The slot for a key, made and started if it is new; null if there is nothing to load or nothing to load it. */
    @Nullable
    AssetSlot open(AssetSlot.Key key) {
        AssetTable<?> table = tables.get(key.kind());
        if (table == null || table.registered == null || key.reference().isEmpty()) {
            return null;
        }
        AssetSlot slot = table.slots.get(key.reference());
        if (slot == null) {
            slot = new AssetSlot(key, table);
            table.slots.put(key.reference(), slot);
            slots.add(slot);
            start(slot, false);
        }
        return slot;
    }

    Collection<AssetSlot> slots() {
        return slots;
    }

    void start(AssetSlot slot, boolean outdatesDependents) {
        abandon(slot);
        Attempt attempt = new Attempt(slot, outdatesDependents, manifest);
        slot.attempt = attempt;
        unstarted.add(attempt);
    }

    private void abandon(AssetSlot slot) {
        if (slot.attempt != null && slot.attempt.decoded != null) {
            garbage.add(slot.attempt.decoded::discard);
            needsSweep = true;
        }
        slot.attempt = null;
    }

    void read(Attempt attempt, Decoded<?, ?> decoded) {
        AssetSlot slot = attempt.slot;
        if (slot.attempt != attempt) {
            garbage.add(decoded::discard);
            return;
        }
        attempt.decoded = decoded;
        slot.files = attempt.files();
        for (AssetSlot.Key key : attempt.askedFor()) {
            AssetSlot need = open(key);
            if (need != null) {
                attempt.needs.add(need);
            }
        }
        resume(slot);
    }

    void failed(Attempt attempt, MissingAsset failure) {
        AssetSlot slot = attempt.slot;
        if (slot.attempt == attempt) {
            Set<String> files = new HashSet<>(slot.files);
            files.addAll(attempt.files());
            slot.files = files;
            slot.attempt = null;
            slot.failure = failure;
            needsSweep |= !attempt.needs.isEmpty();
            resume(slot);
        }
    }

    /** Puts an upload in its slot, unless the attempt was overtaken while the loader ran. */
    void uploaded(Attempt attempt, Upload upload, Job job) {
        AssetSlot slot = attempt.slot;
        uploads.add(upload);
        needsSweep |= slot.current != null || slot.attempt != attempt;
        if (slot.attempt != attempt) {
            return;
        }
        slot.current = upload;
        slot.attempt = null;
        slot.failure = null;
        resume(slot);
        if (attempt.outdatesDependents) {
            for (AssetSlot dependent : DependencyWalk.dependents(slot, slots)) {
                if (dependent.attempt == null) {
                    start(dependent, false);
                    job.roots.add(dependent);
                    job.plan.clear();
                }
            }
        }
    }

    private void resume(AssetSlot slot) {
        jobs.addAll(slot.parked);
        slot.parked.clear();
    }

    /** Plans a job's uploads. Gives the slot whose read it must wait for first, if there is one. */
    @Nullable
    AssetSlot plan(Job job) {
        job.plan.clear();
        AssetSlot reading = null;
        for (AssetSlot slot : DependencyWalk.dependenciesFirst(job.roots)) {
            if (slot.isReading()) {
                reading = slot;
            } else if (slot.attempt != null) {
                job.plan.add(slot);
            }
        }
        if (reading != null) {
            job.plan.clear();
        }
        return reading;
    }

    /** Drops what no owner reaches, and queues its disposal, dependents first. */
    void sweep() {
        List<AssetSlot> held = new ArrayList<>();
        owners.forEach(owner -> held.addAll(owner.held));
        Set<AssetSlot> live = new HashSet<>(DependencyWalk.dependenciesFirst(held));
        List<Upload> current = new ArrayList<>();
        for (AssetSlot slot : slots) {
            Upload upload = slot.current;
            if (!live.contains(slot)) {
                slot.dropped = true;
                slot.current = null;
                slot.table.slots.remove(slot.key.reference());
                abandon(slot);
                resume(slot);
            } else if (upload != null) {
                current.add(upload);
            }
        }
        slots.retainAll(live);
        Set<Upload> used = new HashSet<>(DependencyWalk.from(current, upload -> upload.madeFrom));
        for (int at = uploads.size() - 1; at >= 0; at--) {
            if (!used.contains(uploads.get(at))) {
                garbage.add(uploads.get(at).dispose);
            }
        }
        uploads.retainAll(used);
        needsSweep = false;
    }

    boolean hasWork() {
        return needsSweep || !garbage.isEmpty() || !jobs.isEmpty();
    }
}
