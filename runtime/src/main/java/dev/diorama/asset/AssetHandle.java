package dev.diorama.asset;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Code's hold on an asset, which stays loaded through every scene swap until the handle is closed.
 *
 * @param <A> the asset's type
 */
public final class AssetHandle<A> implements AutoCloseable {
    private final AssetOwner owner;
    private final AssetTable<A> table;
    private final CompletableFuture<A> loaded = new CompletableFuture<>();
    private volatile @Nullable AssetSlot slot;

    AssetHandle(AssetOwner owner, AssetTable<A> table, String kind, String reference) {
        this.owner = owner;
        this.table = table;
        CompletableFuture<List<MissingAsset>> acquired = owner.acquire(kind, reference);
        slot = table.slots.get(reference);
        var unused = acquired.whenComplete((missing, cancellation) -> {
            A asset = get();
            if (cancellation != null) {
                loaded.cancel(false);
            } else if (asset != null) {
                loaded.complete(asset);
            } else {
                // Dependencies come first, so the asset itself is last.
                MissingAsset why = missing.isEmpty()
                        ? new MissingAsset(kind, reference, MissingAsset.Reason.UNRESOLVED, "Nothing is named.", null)
                        : missing.get(missing.size() - 1);
                Problem found = why.problem(Place.NOWHERE);
                loaded.completeExceptionally(
                        new ProblemException(Problem.error(found.code(), found.place(), found.message()), why.cause()));
            }
        });
    }

    /** Completes with the asset, or fails with a {@code ProblemException} that says why it is missing. */
    public CompletableFuture<A> loaded() {
        return loaded;
    }

    /** The asset as it is now, reloads included; null while it is loading or missing, and after {@link #close}. */
    public @Nullable A get() {
        return table.assetOf(slot);
    }

    /** Gives up the hold. */
    @Override
    public void close() {
        slot = null;
        owner.release();
    }
}
