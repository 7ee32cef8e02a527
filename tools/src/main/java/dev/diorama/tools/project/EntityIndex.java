package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.tools.schema.NearNames;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The entities of a scene that is being mutated, by all that ops find them by. An op costs what it touches. */
final class EntityIndex {
    static final String NOT_FOUND = "entity-not-found";

    private final Rewrite rewrite;
    // Lists may hold entities that have since been removed, moved or renamed; lookups pass over those.
    private final Map<String, List<FileEntity>> byGuid = new HashMap<>();
    private final Map<String, List<FileEntity>> byParent = new HashMap<>();
    private final Map<String, List<FileEntity>> byLabel = new HashMap<>();
    private final Map<String, List<FileEntity>> byName = new HashMap<>();
    private long nextId = 1;

    EntityIndex(Rewrite rewrite) {
        this.rewrite = rewrite;
        rewrite.entities.stream()
                .sorted(Comparator.comparing(entity -> entity.isSetAside))
                .forEach(this::index);
        rewrite.byId.keySet().forEach(id -> nextId = Math.max(nextId, id + 1));
    }

    private void index(FileEntity entity) {
        put(byGuid, entity.guid, entity);
        put(byParent, entity.parent, entity);
        if (entity.isEntry()) {
            put(byLabel, nameIn(entity.node.path("name")), entity);
            put(byName, nameOf(entity), entity);
        }
    }

    private static void put(Map<String, List<FileEntity>> index, String key, FileEntity entity) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(entity);
    }

    private static List<FileEntity> get(Map<String, List<FileEntity>> index, String key, Predicate<FileEntity> fits) {
        return index.getOrDefault(key, List.of()).stream()
                .filter(entity -> !entity.isRemoved && fits.test(entity))
                .distinct()
                .toList();
    }

    /** The id by which later ops of the list can name the next entry that is added. It is never written. */
    long nextId() {
        return nextId;
    }

    void add(String guid, String parent, ObjectNode entry) {
        FileEntity entity = new FileEntity(guid, parent, entry, entry, null, 0, new HashMap<>(2));
        ((ArrayNode) rewrite.scene.get("entities")).add(entry);
        rewrite.byId.put(nextId++, entity);
        index(entity);
    }

    /** Follows an edit of an entry's attributes. */
    void refresh(FileEntity entry, JsonNode parent) {
        put(byName, nameOf(entry), entry);
        if (parent.isTextual()) {
            entry.parent = parent.textValue();
            put(byParent, entry.parent, entry);
        }
    }

    /** The entities with a guid. A load keeps the first, and sets the others aside. */
    List<FileEntity> withGuid(String guid) {
        return get(byGuid, guid, entity -> true);
    }

    List<FileEntity> childrenOf(String guid) {
        return get(byParent, guid, entity -> entity.parent.equals(guid));
    }

    FileEntity find(JsonNode reference) {
        List<FileEntity> matches;
        String hint = "";
        if (JsonTrees.isLong(reference.path("id"))) {
            FileEntity entry = rewrite.byId.get(reference.get("id").longValue());
            matches = entry == null || entry.isRemoved ? List.of() : List.of(entry);
        } else if (reference.path("guid").isTextual() && !reference.has("id")) {
            matches = withGuid(reference.get("guid").textValue()).stream()
                    .limit(1)
                    .toList();
        } else if (reference.path("name").isTextual() && !reference.has("id") && !reference.has("guid")) {
            matches = named(nameIn(reference.get("name")));
            hint = matches.isEmpty() ? NearNames.hint(reference.get("name").textValue(), labels()) : "";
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
        return matches.get(0);
    }

    private List<String> labels() {
        return byLabel.entrySet().stream()
                .filter(label -> label.getValue().stream().anyMatch(entry -> !entry.isRemoved))
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<FileEntity> named(String name) {
        List<FileEntity> labelled = get(byLabel, name, entry -> true);
        return labelled.isEmpty() && !name.isEmpty()
                ? get(byName, name, entry -> nameOf(entry).equals(name))
                : labelled;
    }

    private static String nameOf(FileEntity entry) {
        return nameIn(Entries.attribute(entry.node, "name"));
    }

    /** An accented letter is the same letter whether it was typed as one character or as two. */
    private static String nameIn(JsonNode name) {
        return Normalizer.normalize(JsonTrees.string(name), Normalizer.Form.NFC);
    }

    /** Whether {@code guid} is {@code ancestor} or below it. */
    boolean isWithin(String guid, String ancestor) {
        Set<String> seen = new HashSet<>();
        String at = guid;
        while (!at.isEmpty() && !at.equals(ancestor) && seen.add(at)) {
            at = withGuid(at).stream().findFirst().map(entity -> entity.parent).orElse("");
        }
        return at.equals(ancestor);
    }
}
