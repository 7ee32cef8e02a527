package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.diorama.format.Entries;
import dev.diorama.format.JsonTrees;
import dev.diorama.tools.project.Identities.Entity;
import dev.diorama.tools.schema.NearNames;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entities of a scene that is being mutated: how ops find them, and how entries come and go. */
final class Roster {
    static final String NOT_FOUND = "entity-not-found";

    private final Rewrite rewrite;
    private final Prefabs prefabs;
    private final List<Entity> entries;
    private final Map<String, List<Entity>> byGuid = new HashMap<>();
    private final Map<String, List<Entity>> byLabel = new HashMap<>();
    private long nextId = 1;

    /** An entity inside an entry, which an instance's prefab or its {@code added} brings. */
    private record Inner(Entity entry, Part part) {}

    Roster(Rewrite rewrite, Prefabs prefabs) {
        this.rewrite = rewrite;
        this.prefabs = prefabs;
        entries = rewrite.identities.entities;
        entries.forEach(this::index);
        rewrite.identities.byId.keySet().forEach(id -> nextId = Math.max(nextId, id + 1));
    }

    private void index(Entity entry) {
        byGuid.computeIfAbsent(entry.guid(), key -> new ArrayList<>(1)).add(entry);
        byLabel.computeIfAbsent(nameIn(entry.node().path("name")), key -> new ArrayList<>(1))
                .add(entry);
    }

    /** The id by which later ops of the list can name the next entry that is added. It is never written. */
    long nextId() {
        return nextId;
    }

    void add(Entity entry) {
        ((ArrayNode) rewrite.scene.get("entities")).add(entry.node());
        rewrite.identities.byId.put(nextId++, entry);
        entries.add(entry);
        index(entry);
    }

    boolean isEntry(String guid) {
        return byGuid.containsKey(guid);
    }

    boolean hasEntity(String guid) {
        return isEntry(guid) || inner(guid) != null;
    }

    Target find(JsonNode reference) {
        List<Entity> matches;
        String hint = "";
        if (JsonTrees.isLong(reference.path("id"))) {
            Entity entry = rewrite.identities.byId.get(reference.get("id").longValue());
            matches = entry == null ? List.of() : List.of(entry);
        } else if (reference.path("guid").isTextual() && !reference.has("id")) {
            String guid = reference.get("guid").textValue();
            Inner inner = isEntry(guid) ? null : inner(guid);
            if (inner != null) {
                Part part = inner.part();
                Member member = part.member();
                return member == null
                        ? targetOf(part.holder())
                        : Target.of(guid, part.holder().node(), member);
            }
            matches = byGuid.getOrDefault(guid, List.of());
        } else if (reference.path("name").isTextual() && !reference.has("id") && !reference.has("guid")) {
            matches = named(nameIn(reference.get("name")));
            hint = matches.isEmpty() ? NearNames.hint(reference.get("name").textValue(), byLabel.keySet()) : "";
        } else {
            throw new OpRefused(
                    "invalid-op",
                    reference,
                    "\"entity\" must be an object with a numeric \"id\", a \"guid\" or a \"name\".");
        }
        if (matches.isEmpty()) {
            throw new OpRefused(NOT_FOUND, reference, "No entity matches " + JsonTrees.text(reference) + "." + hint);
        }
        if (matches.size() > 1) {
            throw new OpRefused(
                    "ambiguous-entity",
                    reference,
                    matches.size() + " entities match " + JsonTrees.text(reference) + ". Name one by its guid or id.");
        }
        return targetOf(matches.get(0));
    }

    /** An accented letter is the same letter whether it was typed as one character or as two. */
    private static String nameIn(JsonNode name) {
        return Normalizer.normalize(JsonTrees.string(name), Normalizer.Form.NFC);
    }

    private List<Entity> named(String name) {
        List<Entity> matches = new ArrayList<>(byLabel.getOrDefault(name, List.of()));
        if (matches.isEmpty()) {
            matches.addAll(entries);
            matches.removeIf(entry -> !Entries.attribute(entry.node(), "name").isTextual()
                    || !name.equals(nameIn(Entries.attribute(entry.node(), "name"))));
        }
        return matches;
    }

    private Target targetOf(Entity entity) {
        if (Entries.prefab(entity.node()).isEmpty()) {
            return new Target(entity.guid(), entity.node(), true, "", "", Set.of());
        }
        Instance instance = Instance.of(prefabs, entity.node());
        Member root = instance == null ? null : instance.root();
        if (root != null) {
            return Target.of(entity.guid(), entity.node(), root);
        }
        JsonNode saved = entity.node().path("traits").path(Entries.INSTANCE).path("localId");
        String localId = JsonTrees.isInt(saved) && saved.intValue() > 0 ? PrefabShape.idOf(saved) : "1";
        return new Target(entity.guid(), entity.node(), true, "", localId, Set.of());
    }

    private @Nullable Inner inner(String guid) {
        for (Entity entry : entries) {
            for (Part part : Part.inside(entry, prefabs)) {
                if (part.guid().equals(guid)) {
                    return new Inner(entry, part);
                }
            }
        }
        return null;
    }

    /** Whether {@code guid} is {@code ancestor} or below it. */
    boolean isWithin(String guid, String ancestor) {
        Set<String> seen = new HashSet<>();
        String at = guid;
        while (!at.isEmpty() && !at.equals(ancestor) && seen.add(at)) {
            List<Entity> entry = byGuid.get(at);
            Inner inner = entry == null ? inner(at) : null;
            if (entry != null) {
                at = Part.of(entry.get(0)).parent();
            } else {
                at = inner == null ? "" : inner.part().parent();
            }
        }
        return at.equals(ancestor);
    }

    /** Removes an entity and its descendants, and gives the guids of all that went. */
    Set<String> removeSubtree(Target root) {
        Inner inner = isEntry(root.guid()) ? null : inner(root.guid());
        Entity entry = inner == null ? new Entity(root.node(), root.guid()) : inner.entry();
        Removal removal = new Removal(prefabs, entries, byGuid);
        removal.run(rewrite.scene, entry, inner == null ? Part.of(entry) : inner.part());
        entries.removeIf(each -> removal.nodes.contains(each.node()));
        rewrite.identities.byId.values().removeIf(each -> removal.nodes.contains(each.node()));
        byGuid.clear();
        byLabel.clear();
        entries.forEach(this::index);
        return removal.guids;
    }
}
