package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.EntityAttributesTrait;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.InstanceBuilder;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.Swap;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.problem.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one file while they are being built, in a storage of their own. A scene and a prefab are built
 * alike, and differ in how they name entities.
 */
public abstract class EntityBuilder {
    public final String file;
    public final Storage storage;
    public final Owner owner;
    public final LoadFindings findings;
    public final TraitWriter writer;
    public final Linker linker;
    public final PrefabLibrary prefabs;
    /** The entity of each entry, in file order. */
    final List<Entry> entries = new ArrayList<>();

    /** The entities of entries that a snapshot has as set aside. What they name was reported when they were. */
    final Set<Long> unreported = new HashSet<>();

    /** What a snapshot says beside this scene. */
    public JsonNode details = MissingNode.getInstance();

    /** For entities that have another order than their place in the file gave: pairs of the new and the old. */
    private final LongList reordered = new LongList();

    private final Map<Long, Long> formerOrders = new HashMap<>();

    /** Line and column by order, for entries and then added nodes. */
    public final LongList places = new LongList();

    public EntityBuilder(String file, Storage storage, PrefabLibrary prefabs, LoadFindings findings) {
        this.file = file;
        this.storage = storage;
        this.owner = storage.primary();
        this.prefabs = prefabs;
        this.findings = findings;
        this.writer = new TraitWriter(storage.registry);
        this.linker = new Linker(this);
        storage.guids.open(owner);
    }

    /** The entity that a reference in this file names, or 0. */
    public abstract long resolve(Guid target);

    /** Does {@link #resolve} for each. */
    long[] resolveAll(List<Guid> targets) {
        return targets.stream().mapToLong(this::resolve).toArray();
    }

    /** Gives identities to the members of an instance whose root is to be known as {@code identity}. */
    public abstract void nameInstance(Instance instance, Guid identity);

    /** The identity of a node that is added to an instance at a path, as the {@code position}th of its entry. */
    public abstract Guid identityOfAdded(Guid instance, String path, @Nullable Guid given, int position);

    /** Gives a plain entity its identity. */
    public abstract void name(long entity, Guid identity);

    /** Whether a prefab may be expanded here. */
    public abstract boolean admits(String prefab, Place place);

    /** Streams the entries of the array that the parser is at the start of. */
    final void readEntries(JsonParser parser, Runnable checkpoint) throws IOException {
        EntryReader reader = new EntryReader(file, parser, storage, writer, findings);
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            checkpoint.run();
            reader.requireObject(token, "Each item of \"entities\"");
            requireWithinLimit(entries.size() + 1L);
            entries.add(reader.readEntry(spawnAt(Json.place(file, parser))));
        }
    }

    /** Takes over the entries that another population has read, as the next ones of this file. */
    final void append(EntityBuilder part) {
        requireWithinLimit((long) entries.size() + part.entries.size());
        for (int at = 0; at < part.entries.size(); at++) {
            part.storage.setOrder(part.entries.get(at).entity, places.size());
            places.add(part.places.get(at));
        }
        entries.addAll(part.entries);
        part.findings.list().forEach(findings::report);
        part.storage.guids.close(owner);
        new Swap(storage).adopt(part.storage);
    }

    /** Reads an entry that is a tree already. */
    public final Entry readNode(JsonNode node) {
        return readNode(node, spawnAt(JsonTrees.placeOf(file, node)));
    }

    final Entry readNode(JsonNode node, long entity) {
        try (JsonParser parser = JsonTrees.parser(node)) {
            EntryReader reader = new EntryReader(file, parser, storage, writer, findings);
            reader.requireObject(parser.nextToken(), "An entity");
            return reader.readEntry(entity);
        } catch (IOException failure) {
            throw Json.broken(file, failure);
        }
    }

    private long spawnAt(Place place) {
        long entity = storage.spawner.spawn(owner);
        storage.setOrder(entity, places.size());
        places.add((long) place.line() << 32 | place.column());
        return entity;
    }

    /** Gives an entity, if there is one, another order. */
    public final void reorder(long entity, long order) {
        if (storage.isAlive(entity) && storage.order(entity) != order) {
            reordered.add(order);
            reordered.add(storage.order(entity));
            storage.setOrder(entity, order);
        }
    }

    /** Where the file has the entity's entry, or its instance's. */
    final Place placeOf(long entity) {
        return placeOf(storage, entity);
    }

    /** The same, once the entity's page has moved to another storage. */
    final Place placeOf(Storage home, long entity) {
        Instance instance = Instance.of(home, entity);
        long order = home.order(instance != null && home.isAlive(instance.root()) ? instance.root() : entity);
        // Indexed only now, since most loads have no finding to place.
        while (!reordered.isEmpty()) {
            long former = reordered.removeLast();
            formerOrders.put(reordered.removeLast(), former);
        }
        order = formerOrders.getOrDefault(order, order);
        if (order < 0 || order >= places.size()) {
            return Place.of(file);
        }
        return new Place(file, (int) (places.get((int) order) >>> 32), (int) places.get((int) order));
    }

    /** Refuses, before anything is expanded, entries that would make too many entities. */
    final void requireExpansionWithinLimit() {
        long count = entries.size();
        for (Entry entry : entries) {
            if (entry.prefab != null) {
                count += prefabs.sizeOf(entry.prefab) - 1 + (entry.keys == null ? 0 : prefabs.sizeOfAdded(entry.keys));
                if (count > SceneFormat.MAX_ENTITIES) {
                    throw PrefabLibrary.tooManyEntities(placeOf(entry.entity));
                }
            }
        }
    }

    private void requireWithinLimit(long count) {
        if (count > SceneFormat.MAX_ENTITIES) {
            throw PrefabLibrary.tooManyEntities(Place.of(file));
        }
    }

    /**
     * Completes an entry: names it, expands it if it is an instance, and notes its parent.
     *
     * @param structural the keys that the caller has understood
     * @return the entity, which for an instance is not the one that was read
     */
    public final long settle(Entry entry, Guid identity, Set<String> structural) {
        ObjectNode keys = entry.keys;
        if (keys != null) {
            keys.remove(structural);
        }
        Map<String, Integer> versions = TraitVersions.take(keys);
        Place place = entry.prefab == null ? Place.NOWHERE : placeOf(entry.entity);
        CompiledPrefab compiled = entry.prefab != null && admits(entry.prefab, place)
                ? prefabs.find(entry.prefab, place, findings)
                : null;
        long entity = entry.entity;
        if (compiled != null) {
            entity = new InstanceBuilder(this, compiled, entry, identity).build();
        } else {
            name(entity, identity);
            keepPlain(entry);
        }
        keepLabel(entity, entry.label);
        if (!versions.isEmpty()) {
            PreservedData.edit(storage, entity, kept -> kept.versions = versions);
        }
        if (entry.parent != null) {
            linker.requestParent(entity, entry.parent);
        }
        return entity;
    }

    private void keepPlain(Entry entry) {
        if (!entry.active) {
            storage.parentLinks.setActive(entry.entity, false);
        }
        ObjectNode keys = entry.keys;
        if (keys != null && !keys.isEmpty()) {
            reportUnknownKeys(keys, entry.prefab != null);
            PreservedData.edit(storage, entry.entity, kept -> kept.keys = keys);
        }
        if (entry.prefab != null && entry.givenTraits != null) {
            linker.keepBare(entry.entity, entry.givenTraits);
        }
    }

    public final void reportUnknownKeys(ObjectNode keys, boolean instance) {
        keys.fieldNames().forEachRemaining(key -> {
            if (!instance || !SceneFormat.ENTRY_KEYS.contains(key)) {
                findings.warn(
                        "unknown-key",
                        JsonTrees.placeOf(file, keys.get(key)),
                        "The key \"" + key + "\" means nothing in this entry. It is kept as it is.");
            }
        });
    }

    private void keepLabel(long entity, @Nullable JsonNode label) {
        if (label != null
                && storage.page(entity).columns[writer.attributes]
                        instanceof EntityAttributesTrait.Storage attributes) {
            String name = attributes.name[Page.row(entity)];
            if (!name.equals(label.textValue())) {
                PreservedData.edit(storage, entity, kept -> kept.label = new PreservedData.Label(label, name));
            }
        }
    }

    /** The guid that an entry gives, in its attributes or beside them. */
    public static @Nullable Guid takeGuid(Entry entry, boolean outerWins) {
        String outer = entry.keys == null ? "" : JsonTrees.string(entry.keys.path("guid"));
        if (entry.keys == null || !entry.keys.path("guid").isTextual()) {
            return entry.guid;
        }
        Guid guid = outer.isEmpty() || (entry.guid != null && !outerWins) ? entry.guid : Guid.of(outer);
        // One that lost to the attributes' own stays as an unknown key.
        if (outer.isEmpty() || Guid.of(outer).equals(guid)) {
            entry.keys.remove("guid");
        }
        return guid;
    }
}
