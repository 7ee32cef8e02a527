package dev.diorama.asset;

import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** What a background half produced, with the loader that knows its type. */
record Decoded<D, A>(AssetLoader<D, A> loader, D data) {
    static <D, A> Decoded<D, A> read(AssetLoader<D, A> loader, AssetRequest request) throws IOException {
        return new Decoded<>(loader, loader.read(request));
    }

    Upload upload(AssetDependencies dependencies, List<AssetSlot> needs, List<Upload> madeFrom) {
        A asset = Objects.requireNonNull(loader.upload(data, dependencies), "The loader's upload returned null.");
        return new Upload(asset, () -> loader.dispose(asset), needs, madeFrom);
    }

    void discard() {
        loader.discard(data);
    }
}
