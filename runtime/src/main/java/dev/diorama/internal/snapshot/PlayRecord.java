package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.steps.Inheritance;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        byte[] text = baseline.asSaved(project);
        if (text == null) {
            return null;
        }
        EntryList file = EntryList.of(text);
        Map<ByteBuffer, Integer> unmatched = new HashMap<>();
        file.entries().forEach(entry -> unmatched.merge(entry, 1, Integer::sum));
        List<ByteBuffer> entries = EntryList.of(scene).entries();
        BitSet played = new BitSet();
        for (int at = 0; at < entries.size(); at++) {
            played.set(at, unmatched.merge(entries.get(at), -1, Integer::sum) < 0);
        }
        file.entries().removeIf(entry -> unmatched.merge(entry, -1, Integer::sum) < 0);
        file.header().retain("id", "version", TraitVersions.KEY, Inheritance.KEY);
        return new PlayRecord(describe(baseline, played), file.toBytes());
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
        List<ByteBuffer> entries = EntryList.of(scene).entries();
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
        EntryList file = EntryList.of(authored);
        for (int at = played.nextClearBit(0); at < entries.size(); at = played.nextClearBit(at + 1)) {
            file.entries().add(entries.get(at));
        }
        return file.toBytes();
    }
}
