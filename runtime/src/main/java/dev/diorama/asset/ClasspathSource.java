package dev.diorama.asset;

import dev.diorama.internal.files.AssetPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/** Files among a class loader's resources. */
record ClasspathSource(ClassLoader loader, String folder) implements AssetSource {
    @Override
    public InputStream open(String path) throws IOException {
        InputStream in = loader.getResourceAsStream((folder.isEmpty() ? "" : folder + "/") + AssetPaths.confine(path));
        if (in == null) {
            throw new NoSuchFileException(path);
        }
        return in;
    }
}
