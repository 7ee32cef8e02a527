package dev.diorama.asset;

import org.jspecify.annotations.Nullable;

/** The assets that a loader's background half asked for. Each stays loaded for as long as the asset being made does. */
public interface AssetDependencies {
    /** A dependency; null if it is missing, was not asked for, or is still waiting for this asset in a cycle. */
    <A> @Nullable A get(AssetKind<A> kind, String reference);
}
