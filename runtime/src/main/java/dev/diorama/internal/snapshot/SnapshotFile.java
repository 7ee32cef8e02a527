package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.json.Printer;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The envelope of a snapshot or a save: a header, then each scene in the ordinary format. Scenes stay bytes until they
 * are loaded, by the one reader.
 *
 * @param file what findings call it
 */
public record SnapshotFile(String file, ObjectNode header, List<Part> parts) {
    public static final int VERSION = 2;

    private static final String VERSION_KEY = "snapshotVersion";

    /**
     * One scene.
     *
     * @param about its guid, path, role and state, and what else play needs that a scene's file cannot say
     * @param line where it begins in the envelope
     * @param baseline the file that play set out from, if that is known
     * @param played what a save holds beside these very bytes
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    public record Part(
            ObjectNode about,
            byte[] scene,
            int line,
            @Nullable Baseline baseline,
            @Nullable PlayRecord played) {
        public String text(String key) {
            return JsonTrees.string(about.path(key));
        }

        /** Blank lines go first, so that findings give lines of the envelope. {@code path} is the scene's today. */
        public SceneReader.Source source(String path, String file) {
            return new SceneReader.Source(path, file, about, () -> {
                byte[] padding = new byte[line - 1];
                Arrays.fill(padding, (byte) '\n');
                return new SequenceInputStream(new ByteArrayInputStream(padding), new ByteArrayInputStream(scene));
            });
        }
    }

    /** An age that is younger than that of any entity in here. */
    public long nextOrder() {
        return parts.stream()
                .mapToLong(part -> PlayDetails.nextOrder(part.about))
                .max()
                .orElse(0);
    }

    /** With a project, it works out what play changed from the file of each scene that lacks that record. */
    public void write(OutputStream stream, @Nullable ProjectContext project) throws IOException {
        try (Printer out = Printer.of(stream)) {
            out.beginObject();
            out.key(VERSION_KEY);
            out.value(VERSION);
            out.fields(header);
            out.key("scenes");
            out.beginArray();
            for (Part part : parts) {
                out.beginObject();
                out.fields(part.about);
                writeScene(out, "scene", part.scene);
                PlayRecord played = playedIn(part, project);
                if (played != null) {
                    out.key(PlayRecord.FILE);
                    out.value(played.about());
                    writeScene(out, PlayRecord.AUTHORED, played.authored());
                }
                out.endObject();
            }
            out.endArray();
            out.endObject();
            out.endFile();
        }
    }

    private static @Nullable PlayRecord playedIn(Part part, @Nullable ProjectContext project) throws IOException {
        return part.played != null || part.baseline == null || project == null
                ? part.played
                : PlayRecord.between(part.baseline, part.scene, project);
    }

    private static void writeScene(Printer out, String key, byte[] scene) throws IOException {
        out.key(key);
        out.beginValue();
        out.bypass().write(scene, 0, scene.length - (scene[scene.length - 1] == '\n' ? 1 : 0));
    }

    /** Reads only what stands ahead of the scenes. */
    public static ObjectNode readHeader(String file, InputStream in) throws IOException {
        try (JsonParser parser = Json.parser(in)) {
            ObjectNode header = begin(file, parser);
            for (String key = parser.nextFieldName();
                    key != null && !key.equals("scenes");
                    key = parser.nextFieldName()) {
                parser.nextToken();
                header.set(key, JsonTrees.read(parser));
            }
            return header;
        }
    }

    public static SnapshotFile read(String file, byte[] bytes) {
        try (JsonParser parser = Json.parser(new ByteArrayInputStream(bytes))) {
            try {
                ObjectNode header = begin(file, parser);
                if (parser.currentTokenLocation().getByteOffset() < 0) {
                    // Text in another encoding has no byte offsets to cut it by.
                    return read(file, JsonTrees.print(JsonTrees.parse(file, new ByteArrayInputStream(bytes))));
                }
                return readRest(file, bytes, parser, header);
            } catch (IOException failure) {
                throw Json.broken(file, failure, parser);
            }
        } catch (IOException failure) {
            throw Json.broken(file, failure);
        }
    }

    private static ObjectNode begin(String file, JsonParser parser) throws IOException {
        Json.begin(file, parser);
        require(parser.currentToken() == JsonToken.START_OBJECT, Json.place(file, parser), "It is not an object.");
        return JsonTrees.object();
    }

    private static SnapshotFile readRest(String file, byte[] bytes, JsonParser parser, ObjectNode header)
            throws IOException {
        List<Part> parts = new ArrayList<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            require(!header.has(key), Json.place(file, parser), "It has \"" + key + "\" twice.");
            if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("scenes")) {
                header.set(key, JsonTrees.array());
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    parts.add(readPart(file, bytes, parser));
                }
            } else {
                header.set(key, JsonTrees.read(parser));
                if (key.equals(VERSION_KEY)) {
                    checkVersion(file, header.get(key));
                }
            }
        }
        Json.end(file, parser);
        require(header.has(VERSION_KEY), new Place(file, 1, 1), "It has no \"" + VERSION_KEY + "\".");
        require(header.path("scenes").isArray(), new Place(file, 1, 1), "It has no list of \"scenes\".");
        if (header.get(VERSION_KEY).intValue() == 1) {
            SnapshotMigration.fromVersion1(parts);
        }
        return new SnapshotFile(file, header.remove(List.of(VERSION_KEY, "scenes")), parts);
    }

    private static void checkVersion(String file, JsonNode version) {
        if (!JsonTrees.isInt(version) || version.intValue() < 1 || version.intValue() > VERSION) {
            throw new ProblemException(
                    "unsupported-version",
                    JsonTrees.placeOf(file, version),
                    "The snapshot is at version " + version.asText() + ", and this Diorama reads up to version "
                            + VERSION + ".");
        }
    }

    private static Part readPart(String file, byte[] bytes, JsonParser parser) throws IOException {
        Place place = Json.place(file, parser);
        require(parser.currentToken() == JsonToken.START_OBJECT, place, "An item of \"scenes\" is not an object.");
        ObjectNode about = JsonTrees.object();
        byte[] scene = {};
        byte[] authored = {};
        int line = 1;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
            if (isObject && key.equals("scene")) {
                line = parser.currentTokenLocation().getLineNr();
                scene = cut(bytes, parser);
            } else if (isObject && key.equals(PlayRecord.AUTHORED)) {
                authored = cut(bytes, parser);
            } else {
                about.set(key, JsonTrees.read(parser));
            }
        }
        require(scene.length > 0, place, "An item of \"scenes\" has no \"scene\".");
        JsonNode origin = about.remove(PlayRecord.FILE);
        if (origin == null || authored.length == 0) {
            return new Part(about, scene, line, null, null);
        }
        PlayRecord played = new PlayRecord(origin, authored);
        return new Part(about, scene, line, played.baseline(JsonTrees.string(about.path("path")), scene), played);
    }

    private static byte[] cut(byte[] bytes, JsonParser parser) throws IOException {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        return Arrays.copyOfRange(
                bytes, start, (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1);
    }

    public static void require(boolean holds, Place place, String otherwise) {
        if (!holds) {
            throw refusal(place, otherwise);
        }
    }

    public static ProblemException refusal(Place place, String why) {
        return new ProblemException("not-a-snapshot", place, "This is no snapshot or save of Diorama's. " + why);
    }
}
