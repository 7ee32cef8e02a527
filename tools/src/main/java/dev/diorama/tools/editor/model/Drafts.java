package dev.diorama.tools.editor.model;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetPaths;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A project in which some scenes read as they are in memory. It notes what it really read of the others. */
public final class Drafts implements AssetSource {
    final Map<String, byte[]> contents = new ConcurrentHashMap<>();

    private final AssetSource disk;
    private final Map<String, String> lastRead = new ConcurrentHashMap<>();

    public Drafts(AssetSource disk, Map<String, byte[]> contents) {
        this.disk = disk;
        this.contents.putAll(contents);
    }

    /** The hash of the very bytes that a scene was loaded from, which a later look at the file could not give. */
    String hashAsRead(String path) {
        return lastRead.getOrDefault(path, Disk.ABSENT);
    }

    @Override
    public InputStream open(String path) throws IOException {
        byte[] content = contents.get(path);
        if (content == null && AssetPaths.isScene(path)) {
            try (InputStream in = disk.open(path)) {
                content = in.readAllBytes();
            }
            lastRead.put(path, Disk.hash(content));
        }
        return content == null ? disk.open(path) : new ByteArrayInputStream(content);
    }

    @Override
    public List<String> list() throws IOException {
        return disk.list();
    }

    @Override
    public @Nullable Path file(String path) {
        return disk.file(path);
    }
}
