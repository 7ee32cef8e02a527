package dev.diorama.asset;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A share in some assets and all that they depend on, such as one scene's. Any thread may call it. */
public final class AssetOwner {
    private final AssetGraph graph;
    private final AssetPump pump;
    private final Set<Job> waiting = new HashSet<>();
    private boolean released;

    final Set<AssetSlot> held = new LinkedHashSet<>();

    AssetOwner(AssetGraph graph, AssetPump pump) {
        this.graph = graph;
        this.pump = pump;
    }

    /**
     * Takes a share in an asset, loading it unless it is cached. What was missing before is tried again.
     *
     * @return what is missing among the asset and its dependencies, once the rest is uploaded: at once if all is
     *     cached, the reference is empty or the kind has no loader, and otherwise inside {@link Assets#update}. It is
     *     cancelled if this owner is released first.
     */
    public CompletableFuture<List<MissingAsset>> acquire(String kind, String reference) {
        CompletableFuture<List<MissingAsset>> done;
        synchronized (graph) {
            if (released || graph.closed) {
                done = new CompletableFuture<>();
                done.cancel(false);
                return done;
            }
            AssetSlot slot = graph.open(new AssetSlot.Key(kind, reference));
            if (slot == null) {
                return CompletableFuture.completedFuture(List.of());
            }
            for (AssetSlot reached : DependencyWalk.dependenciesFirst(List.of(slot))) {
                if (reached.isMissing()) {
                    graph.start(reached, true);
                }
            }
            done = hold(slot);
        }
        pump.dispatch();
        return done;
    }

    /** Takes a share in an asset only if it is cached or on its way, and says whether it was. It reads nothing. */
    public boolean retain(String kind, String reference) {
        synchronized (graph) {
            AssetSlot slot = released ? null : graph.cached(kind, reference);
            if (slot == null) {
                return false;
            }
            // Whoever started a load that is under way also drives it to its end.
            held.add(slot);
            graph.owners.add(this);
            return true;
        }
    }

    private CompletableFuture<List<MissingAsset>> hold(AssetSlot slot) {
        held.add(slot);
        graph.owners.add(this);
        Job job = new Job(List.of(slot), false);
        AssetSlot reading = graph.plan(job);
        if (reading == null && job.plan.isEmpty()) {
            return CompletableFuture.completedFuture(job.failures());
        }
        if (reading == null) {
            graph.jobs.add(job);
        } else {
            reading.parked.add(job);
        }
        waiting.add(job);
        var unused = job.done.whenComplete((missing, failure) -> {
            synchronized (graph) {
                waiting.remove(job);
            }
        });
        return job.done;
    }

    /**
     * Gives up every share, for good, and cancels what this owner waits for. The next {@link Assets#update} disposes
     * of whatever no other owner holds by then.
     */
    public void release() {
        List<Job> cancelled;
        synchronized (graph) {
            released = true;
            held.clear();
            graph.needsSweep |= graph.owners.remove(this);
            cancelled = new ArrayList<>(waiting);
        }
        cancelled.forEach(job -> job.done.cancel(false));
        pump.dispatch();
    }
}
