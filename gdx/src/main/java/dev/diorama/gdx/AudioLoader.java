package dev.diorama.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.Disposable;
import dev.diorama.asset.AssetDependencies;
import dev.diorama.asset.AssetLoader;
import dev.diorama.asset.AssetRequest;
import dev.diorama.asset.AssetSource;
import java.nio.file.Path;
import java.util.function.Function;

/** Loads a sound or a piece of music. libGDX makes both off the GL thread too. */
record AudioLoader<A extends Disposable>(AssetSource project, Function<FileHandle, A> maker)
        implements AssetLoader<A, A> {
    /** Android plays only from its own kind of handle. */
    @Override
    public A read(AssetRequest request) {
        Path onDisk = project.file(request.location());
        if (project instanceof GdxFiles internal) {
            return maker.apply(internal.handle(request.location()));
        }
        return maker.apply(
                onDisk != null ? Gdx.files.absolute(onDisk.toAbsolutePath().toString()) : new ProjectFile(request));
    }

    @Override
    public A upload(A data, AssetDependencies dependencies) {
        return data;
    }

    @Override
    public void discard(A data) {
        data.dispose();
    }

    @Override
    public void dispose(A asset) {
        asset.dispose();
    }
}
