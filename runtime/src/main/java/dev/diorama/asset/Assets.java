package dev.diorama.asset;

import dev.diorama.internal.files.AssetPaths;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import dev.diorama.trait.AssetLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The cache of loaded assets. Each is loaded once, shared by its owners, and disposed of when the last lets go.
 * {@link #update} and {@link #close} belong to the game thread; any thread may call the rest.
 */
public final class Assets implements AutoCloseable {
    private final AssetManifest manifest;
    private final AssetGraph graph;
    private final AssetPump pump;

    /**
     * An empty cache.
     *
     * @param workers runs the loaders' background halves; one thread is enough, since none waits for another
     * @param wake called from any thread when {@link #update} has work to do
     * @param problems takes failed reloads and disposals
     */
    public Assets(AssetManifest manifest, Executor workers, Runnable wake, ProblemListener problems) {
        this.manifest = manifest;
        graph = new AssetGraph(manifest);
        pump = new AssetPump(graph, workers, wake, problems);
    }

    /** Which file each guid names. */
    public AssetManifest manifest() {
        return manifest;
    }

    /** Gives a kind its loader. References of a kind that has none are neither loaded nor missing. */
    public <A> void register(AssetKind<A> kind, AssetLoader<?, A> loader) {
        synchronized (graph) {
            if (graph.loads(kind.name())) {
                throw new ProblemException(
                        "duplicate-loader",
                        Place.NOWHERE,
                        "The kind \"" + kind.name() + "\" already has a loader. Register one loader for each kind.");
            }
            graph.table(kind).registered = loader;
        }
    }

    /** Whether a kind has a loader. */
    public boolean loads(String kind) {
        return graph.loads(kind);
    }

    /** An owner that holds nothing yet. */
    public AssetOwner newOwner() {
        return new AssetOwner(graph, pump);
    }

    /** Loads an asset and holds it until the handle is closed. */
    public <A> AssetHandle<A> load(AssetKind<A> kind, String reference) {
        if (!loads(kind.name())) {
            throw new ProblemException(
                    "no-loader", Place.NOWHERE, "The kind \"" + kind.name() + "\" has no loader. Register one first.");
        }
        return new AssetHandle<>(newOwner(), graph.table(kind), kind.name(), reference);
    }

    /** What a view's {@code @AssetRef} getter takes. It stays valid for the cache's life, so keep it in a field. */
    public <A> AssetLookup<A> lookup(AssetKind<A> kind) {
        return graph.table(kind);
    }

    /** The asset behind a reference if some owner has it loaded, or null. */
    public <A> @Nullable A find(AssetKind<A> kind, String reference) {
        AssetTable<A> table = graph.table(kind);
        return table.assetOf(table.slots.get(reference));
    }

    /**
     * Uploads and disposes until the budget is spent, and completes the futures of what is done. It takes at least one
     * step, and allocates nothing when idle.
     *
     * @return whether work is left for the next call
     */
    public boolean update(long budgetNanos) {
        if (!pump.hasWork()) {
            return false;
        }
        long start = System.nanoTime();
        while (pump.step()) {
            if (System.nanoTime() - start >= budgetNanos) {
                break;
            }
        }
        pump.dispatch();
        return pump.hasWork();
    }

    /**
     * Loads again what was read from a changed file or its sidecar, then what depends on that, and tries missing
     * assets once more. Lookups and handles give the new assets from then on.
     *
     * @return the assets that failed and so stay as they were
     */
    public CompletableFuture<List<MissingAsset>> reload(String path) {
        String changed = AssetPaths.confine(path);
        String file =
                AssetPaths.isSidecar(changed) ? changed.substring(0, changed.lastIndexOf(AssetPaths.SIDECAR)) : changed;
        Job job;
        synchronized (graph) {
            List<AssetSlot> affected = new ArrayList<>();
            for (AssetSlot slot : graph.slots()) {
                // A read in flight has not said which files it uses, and may have seen the old content.
                if (slot.files.contains(file) || slot.isMissing() || (slot.isReading() && slot.files.isEmpty())) {
                    affected.add(slot);
                    graph.start(slot, true);
                }
            }
            if (affected.isEmpty()) {
                return CompletableFuture.completedFuture(List.of());
            }
            job = new Job(affected, true);
            graph.jobs.add(job);
        }
        pump.dispatch();
        return job.done;
    }

    /** How many owners hold an asset, directly or as a dependency. It walks all that they hold. */
    public int ownerCount(String kind, String reference) {
        synchronized (graph) {
            AssetSlot slot = graph.cached(kind, reference);
            return (int) graph.owners.stream()
                    .filter(owner ->
                            DependencyWalk.dependenciesFirst(owner.held).contains(slot))
                    .count();
        }
    }

    /** How many references the cache has, whether loaded, loading or missing. */
    public int size() {
        synchronized (graph) {
            return graph.slots().size();
        }
    }

    /** Releases every owner and disposes of every asset. A read still in flight discards its own data. */
    @Override
    public void close() {
        List<AssetOwner> owners;
        synchronized (graph) {
            graph.closed = true;
            owners = new ArrayList<>(graph.owners);
        }
        owners.forEach(AssetOwner::release);
        update(Long.MAX_VALUE);
    }
}
