package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.Entries;
import dev.diorama.format.Guids;
import dev.diorama.format.JsonTrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who is who in a scene's file, with the ids and guids that it leaves out filled in as the loader fills them in. */
final class Identities {
    final String sceneId;
    final List<Entity> entities = new ArrayList<>();
    /** Each number that a reference may hold, with the first entry that has it. */
    final Map<Long, Entity> byId = new HashMap<>();

    /** An entry, or a node that an instance adds. */
    record Entity(ObjectNode node, String guid) {}

    Identities(String path, JsonNode scene) {
        String id = JsonTrees.string(scene.path("id"));
        sceneId = id.isEmpty() ? Guids.forScene(path) : id;
        JsonNode entries = scene.path("entities");
        Set<String> held = new HashSet<>();
        Set<Long> claimed = new HashSet<>();
        for (JsonNode entry : entries) {
            Entries.forEachNode(entry, node -> held.add(Entries.guid(node)));
            if (JsonTrees.isLong(entry.path("id"))) {
                claimed.add(entry.path("id").longValue());
            }
        }
        long free = 0;
        for (int index = 0; index < entries.size(); index++) {
            if (entries.get(index) instanceof ObjectNode entry) {
                String guid = Entries.guid(entry);
                Entity entity =
                        new Entity(entry, guid.isEmpty() ? Guids.forEntry(sceneId, index, held::contains) : guid);
                entities.add(entity);
                while (claimed.contains(free)) {
                    free++;
                }
                byId.putIfAbsent(
                        JsonTrees.isLong(entry.path("id")) ? entry.path("id").longValue() : free++, entity);
            }
        }
    }

    /** The guid that a reference names: empty for none, and the digits themselves for a number that names nothing. */
    String target(JsonNode reference) {
        if (!JsonTrees.isLong(reference)) {
            return JsonTrees.string(reference);
        }
        if (reference.longValue() == 0) {
            return "";
        }
        Entity entity = byId.get(reference.longValue());
        return entity == null ? reference.asText() : entity.guid();
    }

    /** An entry, then the nodes that it adds at any depth. */
    static List<Entity> withAdded(Entity entry) {
        List<Entity> all = new ArrayList<>(List.of(entry));
        for (int at = 0; at < all.size(); at++) {
            Entity owner = all.get(at);
            int first = all.size();
            PrefabShape.structures(owner.node())
                    .values()
                    .forEach(structure -> add(structure.path("added"), owner, first, all));
        }
        return all;
    }

    private static void add(JsonNode nodes, Entity instance, int first, List<Entity> all) {
        for (JsonNode item : Entries.items(nodes)) {
            if (item instanceof ObjectNode node) {
                String guid = Entries.nodeGuid(node);
                all.add(new Entity(
                        node, guid.isEmpty() ? Guids.hash(instance.guid() + "|+" + (all.size() - first)) : guid));
                add(node.path("children"), instance, first, all);
            }
        }
    }
}
