package dev.diorama.asset;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.diorama.internal.files.AssetPaths;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A project's guids at one moment. Immutable. */
public final class AssetIndex {
    /** The name of the index that a packaged project holds at its root. */
    public static final String FILE = "assets.manifest.json";

    /** The file that marks a folder as a packaged copy, which a scan of the project around it passes over. */
    public static final String PACKAGE_MARK = ".diorama-package";

    private final Map<String, AssetEntry> byGuid = new LinkedHashMap<>();
    private final Map<String, AssetEntry> byPath = new HashMap<>();
    private final List<Clash> clashes = new ArrayList<>();

    /**
     * A guid that two files claim.
     *
     * @param keptPath the first in path order, which the guid resolves to
     */
    public record Clash(String guid, String keptPath, String otherPath) {}

    AssetIndex(Collection<AssetEntry> entries) {
        List<AssetEntry> sorted = new ArrayList<>(entries);
        sorted.sort(Comparator.comparing(AssetEntry::path));
        for (AssetEntry entry : sorted) {
            AssetEntry earlier = byGuid.putIfAbsent(entry.guid(), entry);
            if (!entry.isPart()) {
                byPath.putIfAbsent(entry.path(), entry);
            }
            // Two copies of a texture clash once, not once more for each sprite.
            if (earlier != null && !earlier.path().equals(entry.path()) && !(entry.isPart() && lostItsGuid(entry))) {
                clashes.add(new Clash(entry.guid(), earlier.path(), entry.path()));
            }
        }
    }

    private boolean lostItsGuid(AssetEntry part) {
        AssetEntry whole = byPath.get(part.path());
        return whole != null && !whole.equals(byGuid.get(whole.guid()));
    }

    /** What a guid names, or null. Case matters. */
    public @Nullable AssetEntry find(String guid) {
        return byGuid.get(guid);
    }

    /** The entry of the file at a path, or null if it has no guid. */
    public @Nullable AssetEntry at(String path) {
        return byPath.get(path);
    }

    /** Every guid's entry, in path order. */
    public Collection<AssetEntry> entries() {
        return Collections.unmodifiableCollection(byGuid.values());
    }

    /** The guids that more than one file claims. */
    public List<Clash> clashes() {
        return Collections.unmodifiableList(clashes);
    }

    List<String> paths() {
        return new ArrayList<>(new TreeSet<>(byPath.keySet()));
    }

    static AssetIndex read(AssetSource source) throws IOException {
        List<AssetEntry> entries = new ArrayList<>();
        try (InputStream in = source.open(FILE);
                JsonParser parser = IdScanner.JSON.createParser(in)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("assets")) {
                    for (Map<String, String> item : IdScanner.textsOfItems(parser)) {
                        String guid = item.getOrDefault("guid", "");
                        String path = item.getOrDefault("path", "");
                        if (!guid.isEmpty() && !path.isEmpty()) {
                            // Other tools write these paths with a leading slash, meaning the project's root.
                            String relative = AssetPaths.confine("./" + path);
                            entries.add(new AssetEntry(
                                    guid, relative, item.getOrDefault("type", AssetPaths.typeOf(relative))));
                        }
                    }
                }
                parser.skipChildren();
            }
        }
        return new AssetIndex(entries);
    }
}
