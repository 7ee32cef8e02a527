package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.json.JsonTrees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Brings the parts of a snapshot in format 1, which knew scenes only by their paths, up to format 2. */
final class SnapshotMigration {
    private SnapshotMigration() {}

    static void fromVersion1(List<SnapshotFile.Part> parts) throws IOException {
        Map<String, String> guids = new HashMap<>();
        for (SnapshotFile.Part part : parts) {
            part.about().put("guid", SceneHeader.guidIn(new ByteArrayInputStream(part.scene()), part.text("path")));
            guids.put(part.text("path"), part.text("guid"));
        }
        for (SnapshotFile.Part part : parts) {
            JsonNode listed = SceneHeader.find(new ByteArrayInputStream(part.scene()), "subscenes");
            for (Subscene subscene :
                    Subscene.parse(part.text("path"), listed.isArray() ? listed : null, problem -> {})) {
                if (guids.containsKey(subscene.path())) {
                    JsonTrees.objectIn(part.about(), "subscenes").put(subscene.path(), guids.get(subscene.path()));
                }
            }
        }
    }
}
