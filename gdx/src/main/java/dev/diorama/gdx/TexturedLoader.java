package dev.diorama.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.utils.Disposable;
import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Loads an asset that owns textures. {@code reader} decodes it on a worker, and gives what makes it on the GL thread. */
record TexturedLoader<A extends Disposable>(
        TextureFilter shrunk, TextureFilter enlarged, BiFunction<FileHandle, Pictures, Supplier<A>> reader)
        implements AssetLoader<TexturedLoader.Decoded<A>, A> {
    record Decoded<A>(Pictures pictures, Supplier<A> maker) {}

    @Override
    public Decoded<A> read(AssetRequest request) throws IOException {
        Pictures pictures = new Pictures(shrunk, enlarged);
        try {
            return new Decoded<>(pictures, reader.apply(new ProjectFile(request), pictures));
        } catch (RuntimeException failure) {
            pictures.discard();
            // libGDX's own message seldom says why.
            Throwable cause = failure.getCause();
            throw new IOException(failure.getMessage() + (cause == null ? "" : ": " + cause.getMessage()), failure);
        }
    }

    @Override
    public A upload(Decoded<A> data, AssetDependencies dependencies) {
        try {
            return data.maker().get();
        } catch (RuntimeException failure) {
            data.pictures().textures().forEach(Texture::dispose);
            throw failure;
        } finally {
            discard(data);
        }
    }

    @Override
    public void discard(Decoded<A> data) {
        data.pictures().discard();
    }

    @Override
    public void dispose(A asset) {
        asset.dispose();
    }
}
