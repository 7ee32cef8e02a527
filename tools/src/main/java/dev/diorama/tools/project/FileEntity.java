package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.Deltas;
import dev.diorama.internal.read.SourceMap;
import dev.diorama.problem.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity that a scene's file makes, with the place in the file's tree where an edit of it goes. */
final class FileEntity {
    final String guid;

    /** The entry that makes it. */
    final ObjectNode entry;

    /** What holds its data: that entry or a node that it adds. For a member of an instance, the instance's. */
    final ObjectNode node;

    /** Null unless it is part of an instance whose prefab was found. */
    final @Nullable CompiledPrefab prefab;

    /** Its index in the prefab; 0 for a root and for a plain entity. */
    final int member;

    /** All that {@link #node} makes, by member index. */
    final Map<Integer, FileEntity> members;

    String parent;
    boolean isRemoved;

    /** Whether a load leaves it out, because another entity has its guid. */
    boolean isSetAside;

    FileEntity(
            String guid,
            String parent,
            ObjectNode entry,
            ObjectNode node,
            @Nullable CompiledPrefab prefab,
            int member,
            Map<Integer, FileEntity> members) {
        this.guid = guid;
        this.parent = parent;
        this.entry = entry;
        this.node = node;
        this.prefab = prefab;
        this.member = member;
        this.members = members;
        members.put(member, this);
    }

    /** Each entity of a source map, in its order. */
    static List<FileEntity> allOf(String path, ObjectNode scene, SourceMap map) {
        JsonNode entries = scene.path("entities");
        Map<Place, List<ObjectNode>> entryAndNode = new HashMap<>();
        for (JsonNode entry : entries) {
            for (JsonNode added : Entries.nodesUnder(entry)) {
                Entries.forEachNode(
                        added,
                        node -> entryAndNode.put(JsonTrees.placeOf(path, node), List.of((ObjectNode) entry, node)));
            }
        }
        List<FileEntity> all = new ArrayList<>();
        Map<Integer, FileEntity> members = new HashMap<>();
        for (SourceMap.Origin origin : map.origins()) {
            List<ObjectNode> holders = entries.get(origin.node()) instanceof ObjectNode entry
                    ? List.of(entry, entry)
                    : Objects.requireNonNull(entryAndNode.get(origin.place()));
            members = origin.member() == 0 ? new HashMap<>(2) : members;
            FileEntity entity = new FileEntity(
                    origin.guid(),
                    origin.parent(),
                    holders.get(0),
                    holders.get(1),
                    origin.prefab(),
                    origin.member(),
                    members);
            entity.isSetAside = origin.isSetAside();
            all.add(entity);
        }
        return all;
    }

    /** The entity whose entry or node makes this one. */
    FileEntity root() {
        return Objects.requireNonNull(members.get(0));
    }

    /** Writes the guid that it was derived into an entry or a node that has none. False if that changes nothing. */
    boolean stampGuid() {
        if (!Entries.guid(node).isEmpty()) {
            return false;
        }
        boolean goesInAttributes = isEntry() && Entries.prefab(node).isEmpty();
        // A guid of the wrong type is kept, so the derived one goes in the other place that is read.
        if (node.path("traits").path(Entries.ATTRIBUTES) instanceof ObjectNode attributes
                && (isTaken(node) || (goesInAttributes && !isTaken(attributes)))) {
            attributes.put("guid", guid);
        } else if (!isTaken(node)) {
            node.put("guid", guid);
        }
        return !Entries.guid(node).isEmpty();
    }

    private static boolean isTaken(JsonNode holder) {
        return holder.hasNonNull("guid") && !holder.get("guid").isTextual();
    }

    @SuppressWarnings("ReferenceEquality") // Two entries may have the same content.
    boolean isEntry() {
        return member == 0 && node == entry;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean sharesEntryWith(FileEntity other) {
        return entry == other.entry;
    }

    /** Whether it is part of no instance, so that its traits are its own data and not deltas. */
    boolean isPlain() {
        return address().id().isEmpty();
    }

    /** How overrides name it; empty for a plain entity. */
    CompiledPrefab.Address address() {
        if (prefab != null) {
            return prefab.members().get(member).traits();
        }
        // The prefab is missing, so its root can only be taken to be where it was.
        JsonNode saved = node.path("traits").path(Entries.INSTANCE).path("localId");
        String id = JsonTrees.isInt(saved) && saved.intValue() > 0 ? Deltas.idOf(saved) : "1";
        return new CompiledPrefab.Address("", Entries.prefab(node).isEmpty() ? "" : id);
    }
}
