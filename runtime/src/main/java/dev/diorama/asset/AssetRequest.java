package dev.diorama.asset;

import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.Set;

/** One asset for {@link AssetLoader#read} to read. It is valid during that call, on that thread. */
public final class AssetRequest {
    private final AssetSource source;
    private final String reference;
    private final String location;
    final Set<AssetSlot.Key> needs = new LinkedHashSet<>();
    final Set<String> files = new LinkedHashSet<>();

    AssetRequest(AssetSource source, String reference, String location) {
        this.source = source;
        this.reference = reference;
        this.location = location;
        files.add(location);
    }

    /** The reference as the scene or the code gave it. */
    public String reference() {
        return reference;
    }

    /** The file's project-relative path, or the URL. */
    public String location() {
        return location;
    }

    /** Whether the location is a URL, which only the loader itself can fetch. */
    public boolean isUrl() {
        return AssetIds.isUrl(location);
    }

    /** Opens the asset's file, which the caller closes. */
    public InputStream open() throws IOException {
        if (isUrl()) {
            throw new IOException("Diorama opens no connection. Fetch the URL in the loader, from location().");
        }
        return source.open(AssetPaths.confine(location));
    }

    /** Opens a file named relative to the asset's folder, such as an atlas's page. A change to it reloads the asset. */
    public InputStream openSibling(String name) throws IOException {
        String path = AssetPaths.confine(location.substring(0, location.lastIndexOf('/') + 1) + name);
        files.add(path);
        return source.open(path);
    }

    /** Has another asset loaded before this one is uploaded, and held for as long. An empty reference is ignored. */
    public void dependOn(AssetKind<?> kind, String dependency) {
        dependOn(kind.name(), dependency);
    }

    /** Depends on an asset whose kind is known only by name. */
    public void dependOn(String kind, String dependency) {
        needs.add(new AssetSlot.Key(kind, dependency));
    }
}
