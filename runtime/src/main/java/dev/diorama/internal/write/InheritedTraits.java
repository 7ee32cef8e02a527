package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * What overridden members have from their prefabs. A snapshot records it for a later build's steps, since by then the
 * prefabs' files may have moved on. Several threads may add to it.
 */
public final class InheritedTraits {
    private final Map<String, Map<String, JsonNode>> byPrefab = new ConcurrentSkipListMap<>();

    public void add(CompiledPrefab prefab, int member, TraitWriter writer) {
        byPrefab.computeIfAbsent(prefab.guid(), unused -> new ConcurrentSkipListMap<>())
                .computeIfAbsent(
                        prefab.members().get(member).traits().key(), unused -> prefab.traitsOf(member, writer));
    }

    ObjectNode toJson() {
        ObjectNode json = JsonTrees.object();
        byPrefab.forEach((prefab, members) -> json.putObject(prefab).setAll(members));
        return json;
    }
}
