package dev.diorama.trait;

import org.jspecify.annotations.Nullable;

/**
 * The loaded assets of one kind. A view's getter for an {@code @AssetRef} takes it and gives the asset.
 *
 * @param <A> the asset's type
 */
public interface AssetLookup<A> {
    /**
     * For generated code: the asset behind {@code reference}, or null while it is missing or not loaded.
     * {@code memo[row]} is the lookup's own, to remember the answer in.
     */
    @Nullable
    A find(String reference, @Nullable Object[] memo, int row);
}
