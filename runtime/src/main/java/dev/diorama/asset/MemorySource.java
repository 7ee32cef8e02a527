package dev.diorama.asset;

import dev.diorama.internal.files.AssetPaths;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Files in memory. */
final class MemorySource implements AssetSource {
    private final Map<String, byte[]> files = new TreeMap<>();

    MemorySource(Map<String, byte[]> given) {
        given.forEach((path, content) -> files.put(AssetPaths.confine(path), content.clone()));
    }

    @Override
    public InputStream open(String path) throws IOException {
        byte[] content = files.get(path);
        if (content == null) {
            throw new NoSuchFileException(path);
        }
        return new ByteArrayInputStream(content);
    }

    @Override
    public List<String> list() {
        return List.copyOf(files.keySet());
    }
}
