package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A project in which some files read as they are in memory. */
public record Drafts(AssetSource rest, Map<String, byte[]> contents) implements AssetSource {
    @Override
    public InputStream open(String path) throws IOException {
        byte[] content = contents.get(path);
        return content == null ? rest.open(path) : new ByteArrayInputStream(content);
    }

    @Override
    public List<String> list() throws IOException {
        return rest.list();
    }

    @Override
    public @Nullable Path file(String path) {
        return rest.file(path);
    }
}
