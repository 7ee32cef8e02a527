package dev.diorama.internal.preserved;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.SceneWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The versions of the traits that this game has no steps for, in a file that is being written. An entity's are those of
 * its scene, unless it came from a file with others: then it has them pinned, and its entry says so.
 */
public final class TraitVersions {
    public static final String KEY = "traitVersions";

    private final JsonNode unpinned;
    private final Migrations migrations;
    private final ObjectNode inFile = JsonTrees.object();

    /** By unregistered trait: the versions that the entities have it at. */
    private final Map<String, Set<Integer>> seen = new TreeMap<>();

    /**
     * For one file.
     *
     * @param unpinned the versions of the scene that the entities are in
     * @param header those that the file has so far
     */
    public TraitVersions(JsonNode unpinned, JsonNode header, Migrations migrations) {
        this.unpinned = unpinned;
        this.migrations = migrations;
        header.properties().forEach(old -> inFile.set(old.getKey(), old.getValue()));
        migrations.traitVersions().forEach((trait, version) -> inFile.set(trait, JsonTrees.number(version)));
    }

    /** Notes an entity for {@link #listUnanimous}. */
    public void survey(PreservedData kept, boolean inInstance) {
        for (String trait : kept.traits.keySet()) {
            seen.computeIfAbsent(trait, unused -> new HashSet<>()).add(versionOf(trait, kept, inInstance));
        }
    }

    /** Lets the header speak for each trait that it did not list and that all the entities agree on. */
    public void listUnanimous() {
        seen.forEach((trait, versions) -> {
            if (versions.size() == 1 && !versions.contains(0) && !inFile.has(trait) && !migrations.hasSteps(trait)) {
                inFile.set(trait, JsonTrees.number(versions.iterator().next()));
            }
        });
    }

    public void stampHeader(ObjectNode header) {
        SceneWriter.setSorted(header, KEY, inFile.deepCopy());
    }

    /** Gives an entry the versions in which it differs from the header. An instance's are those of its overrides. */
    public void stampEntry(ObjectNode entry, PreservedData kept, boolean isInstance) {
        ObjectNode own = JsonTrees.object();
        Entries.forOwnTraits(
                entry,
                (traits, isOverride) -> traits.fieldNames().forEachRemaining(trait -> {
                    int version = versionOf(trait, kept, isInstance);
                    if (version != inFile.path(trait).asInt() && !migrations.hasSteps(trait)) {
                        own.set(trait, JsonTrees.number(version));
                    }
                }));
        if (!own.isEmpty()) {
            SceneWriter.setSorted(entry, KEY, own);
        }
    }

    private int versionOf(String trait, PreservedData kept, boolean inInstance) {
        Integer pinned = kept.versions.get(trait);
        if (pinned == null && !inInstance) {
            pinned = kept.prefabVersions.get(trait);
        }
        return pinned != null ? pinned : unpinned.path(trait).asInt();
    }

    /** Takes an entry's own versions out of its keys. Any that are malformed stay, as an unknown key. */
    public static Map<String, Integer> take(@Nullable ObjectNode keys) {
        if (keys == null
                || !keys.path(KEY).isObject()
                || !keys.get(KEY).valueStream().allMatch(JsonTrees::isInt)) {
            return Map.of();
        }
        Map<String, Integer> versions = new HashMap<>();
        keys.remove(KEY)
                .properties()
                .forEach(trait -> versions.put(trait.getKey(), trait.getValue().intValue()));
        return versions;
    }

    /** Lets entities that go from one scene to another keep their versions. */
    public static void carry(
            Storage storage, long[] entities, SceneDocument from, SceneDocument to, Migrations migrations) {
        JsonNode before = from.header(KEY);
        Set<String> differing = new HashSet<>();
        before.fieldNames().forEachRemaining(differing::add);
        to.header(KEY).fieldNames().forEachRemaining(differing::add);
        differing.removeIf(trait -> migrations.hasSteps(trait)
                || before.path(trait).asInt() == to.header(KEY).path(trait).asInt());
        for (int at = 0; !differing.isEmpty() && at < entities.length; at++) {
            pin(storage, entities[at], differing, before);
        }
    }

    /** Does the same for entities whose copies may go into any scene. */
    public static void pinAll(Storage storage, long[] entities, JsonNode versions) {
        Set<String> unregistered = new HashSet<>();
        storage.registry.types().stream()
                .filter(SchemaOnlyTrait.class::isInstance)
                .forEach(type -> unregistered.add(type.name()));
        for (long entity : entities) {
            unregistered.addAll(PreservedData.of(storage, entity).traits.keySet());
        }
        for (int at = 0; !unregistered.isEmpty() && at < entities.length; at++) {
            pin(storage, entities[at], unregistered, versions);
        }
    }

    private static void pin(Storage storage, long entity, Set<String> traits, JsonNode versions) {
        PreservedData kept = PreservedData.of(storage, entity);
        // The root of an instance speaks for the overrides of all its members.
        CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(storage, entity);
        boolean isRoot = instance != null && instance.root() == entity;
        Map<String, Integer> pinned = new HashMap<>(kept.versions);
        for (String trait : traits) {
            int index = storage.registry.indexOf(trait);
            boolean has = kept.traits.containsKey(trait)
                    || (index >= 0 && storage.page(entity).holds(index, Page.row(entity)));
            if (isRoot || (has && !kept.prefabVersions.containsKey(trait))) {
                pinned.putIfAbsent(trait, versions.path(trait).asInt());
            }
        }
        if (pinned.size() > kept.versions.size()) {
            PreservedData.edit(storage, entity, copy -> copy.versions = pinned);
        }
    }
}
