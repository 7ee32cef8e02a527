package dev.diorama.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import dev.diorama.asset.AssetSource;
import java.io.FileNotFoundException;
import java.io.InputStream;

/**
 * A project among libGDX's internal files, as {@code diorama package} wrote it. Those cannot be listed inside a jar or an app,
 * so the project needs its index.
 *
 * @param folder where it is; empty for the root of the assets
 */
public record GdxFiles(String folder) implements AssetSource {
    FileHandle handle(String path) {
        return Gdx.files.internal(folder.isEmpty() ? path : folder + "/" + path);
    }

    @Override
    public InputStream open(String path) throws FileNotFoundException {
        FileHandle file = handle(path);
        if (!file.exists()) {
            throw new FileNotFoundException(path);
        }
        return file.read();
    }
}
