package dev.diorama.example.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import dev.diorama.asset.AssetSource;
import java.io.FileNotFoundException;
import java.io.InputStream;

/**
 * A packaged project among libGDX's internal files.
 *
 * @param folder what {@code diorama package} wrote
 */
// docs:begin game-files
public record GdxFiles(String folder) implements AssetSource {
    @Override
    public InputStream open(String path) throws FileNotFoundException {
        FileHandle file = Gdx.files.internal(folder).child(path);
        if (!file.exists()) {
            throw new FileNotFoundException(path);
        }
        return file.read();
    }
}
// docs:end game-files
