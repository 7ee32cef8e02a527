package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.project.Member.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entity that a scene's entry makes: the entry's own, a node that it adds, or a member of an instance.
 *
 * @param parent the guid of its parent, wherever that is
 * @param holder the entry or added node that holds its data: for a member, its instance
 * @param member null for the holder's own entity
 */
record Part(
        String guid, String parent, Entity holder, @Nullable Member member) {
    /** An entry's own entity. */
    static Part of(Entity entry) {
        return new Part(entry.guid(), JsonTrees.string(Entries.attribute(entry.node(), "parentId")), entry, null);
    }

    /** The other entities of an entry; none for a plain one. */
    static List<Part> inside(Entity entry, Prefabs prefabs) {
        List<Part> parts = new ArrayList<>();
        if (Entries.prefab(entry.node()).isEmpty()) {
            return parts;
        }
        List<Entity> holders = Identities.withAdded(entry);
        IdentityHashMap<JsonNode, String> parents = new IdentityHashMap<>();
        for (Entity holder : holders) {
            ObjectNode node = holder.node();
            String parent = parents.get(node);
            if (parent != null) {
                parts.add(new Part(holder.guid(), parent, holder, null));
            } else if (!holder.equals(holders.get(0))) {
                // Its anchor is removed, so it is not loaded.
                continue;
            }
            Entries.items(node.path("children")).forEach(child -> parents.put(child, holder.guid()));
            Instance instance = Instance.of(prefabs, node);
            Map<Member, String> guids = instance == null ? Map.of() : addMembers(instance, holder, parts);
            PrefabShape.structures(node).forEach((path, structure) -> {
                for (JsonNode added : Entries.items(structure.path("added"))) {
                    String key = new Address(path, PrefabShape.idOf(added.path("parentLocalId"))).key();
                    Member anchor = instance == null ? null : instance.member(key);
                    parents.put(added, anchor == null ? holder.guid() : guids.get(anchor));
                }
            });
        }
        return parts;
    }

    /** Gives the guid of each member that the instance has kept. */
    private static Map<Member, String> addMembers(Instance instance, Entity holder, List<Part> parts) {
        Map<Member, String> moved = new HashMap<>();
        holder.node()
                .path("moved")
                .properties()
                .forEach(move -> moved.put(instance.member(move.getKey()), JsonTrees.string(move.getValue())));
        Map<Member, String> guids = new HashMap<>();
        guids.put(instance.root(), holder.guid());
        instance.forEachMember(holder.guid(), (guid, member) -> {
            guids.put(member, guid);
            parts.add(
                    new Part(guid, moved.getOrDefault(member, guids.getOrDefault(member.parent, "")), holder, member));
        });
        return guids;
    }
}
