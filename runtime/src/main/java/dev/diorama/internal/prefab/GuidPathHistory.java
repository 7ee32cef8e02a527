package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Every guid path that each prefab's members have had, in this run and in the saves that it has read. A member's guid
 * is derived from its path, so this is what finds a member again after its prefab was rearranged. Thread-safe.
 */
public final class GuidPathHistory {
    /**
     * A path that a member no longer has.
     *
     * @param member its index in the prefab as it is now, or -1 if its row is gone
     */
    public record Former(String key, int member, String path) {}

    /** By prefab, then by member key. */
    private final Map<String, Map<String, Set<String>>> paths = new TreeMap<>();

    synchronized void note(CompiledPrefab compiled) {
        compiled.members().stream()
                .skip(1)
                .forEach(member -> add(compiled.guid(), member.place().key(), member.guidSteps()));
    }

    private void add(String prefab, String key, String path) {
        paths.computeIfAbsent(prefab, unused -> new TreeMap<>(Deltas.ID_ORDER))
                .computeIfAbsent(key, unused -> new TreeSet<>())
                .add(path);
    }

    public synchronized List<Former> formerPathsOf(CompiledPrefab compiled) {
        List<Former> found = new ArrayList<>();
        paths.getOrDefault(compiled.guid(), Map.of()).forEach((key, known) -> {
            int member = compiled.indexes().getOrDefault(key, -1);
            for (String path : known) {
                if (member < 0 || !path.equals(compiled.members().get(member).guidSteps())) {
                    found.add(new Former(key, member, path));
                }
            }
        });
        return found;
    }

    /** Adds what {@link #toJson} gave. */
    public synchronized void addAll(JsonNode saved) {
        for (Map.Entry<String, JsonNode> prefab : saved.properties()) {
            for (Map.Entry<String, JsonNode> member : prefab.getValue().properties()) {
                member.getValue().forEach(path -> add(prefab.getKey(), member.getKey(), path.asText()));
            }
        }
    }

    public synchronized ObjectNode toJson() {
        ObjectNode json = JsonTrees.object();
        paths.forEach((prefab, members) -> {
            ObjectNode byKey = json.putObject(prefab);
            members.forEach((key, known) -> known.forEach(byKey.putArray(key)::add));
        });
        return json;
    }
}
