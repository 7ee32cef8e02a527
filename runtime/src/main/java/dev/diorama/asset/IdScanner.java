package dev.diorama.asset;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.files.Streams;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads guids out of a project's files, and reads again only the files that changed. Not thread-safe. */
final class IdScanner {
    // Comments pass here, so that a file which has one is found, and its reader can name the cause.
    static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private static final Pattern TOP_LEVEL_ID =
            Pattern.compile("(?m)^(?: {0,4}|\t|\\{ ?)\"id\"\\s*:\\s*\"([^\"\\\\]+)\"");

    private final AssetSource source;
    /** Plain JSON is a scene under a folder called scenes, and that folder may be the root itself. */
    private final String rootName;

    private Map<String, Scanned> scanned = new HashMap<>();

    private record Scanned(@Nullable String stamp, List<AssetEntry> entries) {}

    IdScanner(AssetSource source) {
        this.source = source;
        Path root = source.file("");
        rootName = root != null && root.normalize().endsWith("scenes") ? "scenes/" : "";
    }

    String typeOf(String path) {
        return AssetPaths.typeOf(rootName + path);
    }

    boolean holdsOwnId(String path) {
        return AssetPaths.holdsOwnId(rootName + path);
    }

    AssetIndex scan() throws IOException {
        Map<String, Scanned> next = new HashMap<>();
        List<AssetEntry> entries = new ArrayList<>();
        for (String path : source.list()) {
            String owner = AssetPaths.isSidecar(path) ? withoutSidecar(path) : null;
            if (owner == null ? holdsOwnId(path) : !holdsOwnId(owner)) {
                String stamp = stamp(path);
                Scanned file = scanned.get(path);
                if (file == null || stamp == null || !stamp.equals(file.stamp())) {
                    file = new Scanned(stamp, read(path, owner));
                }
                next.put(path, file);
                entries.addAll(file.entries());
            }
        }
        scanned = next;
        return new AssetIndex(entries);
    }

    void forget() {
        scanned = new HashMap<>();
    }

    /** Whether the file that gave this entry its guid has moved or changed since the last scan. */
    boolean isStale(AssetEntry entry) {
        String path = holdsOwnId(entry.path()) ? entry.path() : entry.path() + AssetPaths.SIDECAR;
        Scanned file = scanned.get(path);
        return file != null && file.stamp() != null && !file.stamp().equals(stamp(path));
    }

    private @Nullable String stamp(String path) {
        try {
            Path file = source.file(path);
            if (file == null) {
                return null;
            }
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.size() + " " + attributes.lastModifiedTime() + " " + attributes.fileKey();
        } catch (IOException | ProblemException gone) {
            return null;
        }
    }

    private static String withoutSidecar(String path) {
        return path.substring(0, path.length() - AssetPaths.SIDECAR.length());
    }

    /** The id of a file that breaks off ahead of it, as at a merge marker: the first that starts a line, else the one it had. */
    private String idPastBreak(String path) {
        try {
            Matcher id = TOP_LEVEL_ID.matcher(new String(Streams.readAll(source.open(path)), StandardCharsets.UTF_8));
            if (id.find()) {
                return id.group(1);
            }
        } catch (IOException | ProblemException unreadable) {
            // Whoever reads it reports the cause.
        }
        Scanned earlier = scanned.get(path);
        return earlier == null || earlier.entries().isEmpty()
                ? ""
                : earlier.entries().get(0).guid();
    }

    private List<AssetEntry> read(String path, @Nullable String sidecarOwner) {
        String asset = sidecarOwner == null ? path : sidecarOwner;
        String id = "";
        List<AssetEntry> entries = new ArrayList<>();
        try (InputStream in = source.open(path);
                JsonParser parser = JSON.createParser(in)) {
            if (parser.nextToken() == null) {
                id = idPastBreak(path);
            }
            while ((id.isEmpty() || sidecarOwner != null) && parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                JsonToken value = parser.nextToken();
                if (value == JsonToken.VALUE_STRING && key.equals("id")) {
                    id = parser.getText();
                } else if (value == JsonToken.START_ARRAY && key.equals("sprites") && sidecarOwner != null) {
                    for (Map<String, String> sprite : textsOfItems(parser)) {
                        String guid = sprite.getOrDefault("guid", sprite.getOrDefault("id", ""));
                        if (!guid.isEmpty()) {
                            entries.add(new AssetEntry(guid, asset, AssetEntry.SPRITE));
                        }
                    }
                }
                parser.skipChildren();
            }
        } catch (IOException | ProblemException broken) {
            // A broken file stays known, so that whoever reads it reports the cause.
            id = id.isEmpty() ? idPastBreak(path) : id;
        }
        String type = typeOf(asset);
        if (id.isEmpty() && type.equals("scene")) {
            id = AssetIds.forScene(asset);
        }
        if (!id.isEmpty()) {
            entries.add(0, new AssetEntry(id, asset, type));
            if (type.equals("texture")) {
                entries.add(new AssetEntry(AssetIds.hash("sprite:" + id), asset, AssetEntry.SPRITE));
            }
        }
        return entries;
    }

    /** The string values of each object in the array that the parser has just entered. */
    static List<Map<String, String>> textsOfItems(JsonParser parser) throws IOException {
        List<Map<String, String>> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.isExpectedStartObjectToken()) {
                Map<String, String> texts = new HashMap<>();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    if (parser.nextToken() == JsonToken.VALUE_STRING) {
                        texts.put(key, parser.getText());
                    }
                    parser.skipChildren();
                }
                items.add(texts);
            }
            parser.skipChildren();
        }
        return items;
    }
}
