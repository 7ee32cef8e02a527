package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What play changed from a scene's file, as a save holds it beside the scene. The two together give that file back.
 *
 * @param about the file's checksum, and which of the scene's entries play made or changed
 * @param authored a scene of the file's entries that play changed or took away
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record PlayRecord(JsonNode about, byte[] authored) {
    static final String FILE = "file";
    static final String AUTHORED = "authored";

    private static final String CHECKSUM = "checksum";
    private static final String PLAYED = "played";
    private static final String GONE = "gone";
    private static final String DERIVED_GUIDS = "derivedGuids";

    /** Null if the file's content is no longer to be had. */
    static @Nullable PlayRecord between(Baseline baseline, byte[] scene, ProjectContext project) throws IOException {
        EntryList file = baseline.entriesAsSaved(project);
        if (file == null) {
            return null;
        }
        UnmatchedEntries played = new UnmatchedEntries(scene);
        EntryList.Builder authored = new EntryList.Builder(file.header);
        // An entry at a time, so that the file is never whole in memory beside the scene.
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(baseline.open()))) {
            byte[] text = {};
            for (int entry = 0, position = 0; entry < file.size(); entry++) {
                int length = file.length(entry);
                text = length > text.length ? new byte[2 * length] : text;
                in.skipBytes(file.start(entry) - position);
                in.readFully(text, 0, length);
                position = file.start(entry) + length;
                if (!played.match(text, length)) {
                    authored.add(text, 0, length);
                }
            }
        }
        return new PlayRecord(describe(baseline, played.left), authored.finish());
    }

    private static ObjectNode describe(Baseline baseline, BitSet played) {
        ObjectNode about = JsonTrees.object().put(CHECKSUM, baseline.checksum);
        ArrayNode runs = about.putArray(PLAYED);
        for (int first = played.nextSetBit(0), end; first >= 0; first = played.nextSetBit(end)) {
            end = played.nextClearBit(first);
            runs.add(JsonTrees.number(first)).add(JsonTrees.number(end - first));
        }
        new TreeSet<>(baseline.gone)
                .forEach(guid -> JsonTrees.arrayIn(about, GONE).add(guid));
        return baseline.hasDerivedGuids ? about.put(DERIVED_GUIDS, true) : about;
    }

    /** The file that the scene beside this record came from. */
    Baseline baseline(String path, byte[] scene) {
        return new Baseline(
                JsonTrees.string(about.path(CHECKSUM)),
                about.path(GONE).valueStream().map(JsonNode::asText).collect(Collectors.toSet()),
                about.path(DERIVED_GUIDS).asBoolean(),
                new SceneReader.Source(path, path, JsonTrees.object(), () -> new ByteArrayInputStream(undo(scene))),
                List.of(),
                false);
    }

    private byte[] undo(byte[] scene) throws IOException {
        EntryList entries = EntryList.of(scene);
        BitSet played = new BitSet();
        JsonNode runs = about.path(PLAYED);
        for (int run = 0; run < runs.size(); run += 2) {
            long first = runs.path(run).asLong(-1);
            long end = first + runs.path(run + 1).asInt(-1);
            if (first < 0 || end < first || end > entries.size()) {
                throw new IOException("its record of what was played names entries that it does not have");
            }
            played.set((int) first, (int) end);
        }
        // These first: of two entries with one guid, the earlier is the one that play could change.
        EntryList replaced = EntryList.of(authored);
        EntryList.Builder file = new EntryList.Builder(replaced.header);
        for (int at = 0; at < replaced.size(); at++) {
            file.add(authored, replaced.start(at), replaced.length(at));
        }
        for (int at = played.nextClearBit(0); at < entries.size(); at = played.nextClearBit(at + 1)) {
            file.add(scene, entries.start(at), entries.length(at));
        }
        return file.finish();
    }
}
