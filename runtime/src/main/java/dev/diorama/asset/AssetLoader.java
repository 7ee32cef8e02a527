package dev.diorama.asset;

import java.io.IOException;

/**
 * Loads one kind of asset in two halves. Whatever a half throws makes the asset missing, and nothing else.
 *
 * @param <D> what the background half hands to the game thread, such as pixels
 * @param <A> the asset, such as a texture
 */
public interface AssetLoader<D, A> {
    /** Reads and decodes on a worker thread, beside other reads. It must not wait for another asset. */
    D read(AssetRequest request) throws IOException;

    /** Makes the asset on the game thread, after its dependencies. From here on {@code data} is this method's to free. */
    A upload(D data, AssetDependencies dependencies);

    /** Frees an asset that nothing holds any more, on the game thread, before the assets that it depends on. */
    default void dispose(A asset) {}

    /** Frees data that will never be uploaded: on the game thread, or on the worker once the cache is closed. */
    default void discard(D data) {}
}
