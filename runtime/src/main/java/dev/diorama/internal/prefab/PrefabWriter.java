package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.GuidPaths;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Address;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.EntryLayout;
import dev.diorama.internal.write.EntryWriter;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a subtree as a prefab. Scenes name members by localId, so every entity that had one keeps it and no number is
 * ever given twice.
 */
public final class PrefabWriter {
    private final Storage storage;
    private final ProjectContext project;
    private final long root;
    private final @Nullable ObjectNode existing;
    private final ObjectNode file;
    private final String guid;
    /** The instance that the root is the root of. Its own rows become rows again. */
    private final @Nullable Instance source;

    private final Map<Long, Integer> sourceIndexes = new HashMap<>();
    private final Map<Long, Instance> nested = new HashMap<>();
    private final Map<Long, PreservedData> nestedNotes = new HashMap<>();
    private final NavigableMap<Integer, JsonNode> oldRows = new TreeMap<>();
    private final Map<Long, String> keys = new HashMap<>();
    private final EntryLayout layout;
    private int nextLocalId;

    /** A writer of a subtree, in place of the prefab at a path or as a new one. */
    public static PrefabWriter over(Storage storage, ProjectContext project, long root, @Nullable String path) {
        if (path == null) {
            return new PrefabWriter(storage, project, root, null);
        }
        ObjectNode tree = SceneFormat.requireEntities(
                path, JsonTrees.parse(project.manifest().source(), path));
        if (!SceneFormat.isPrefab(tree)) {
            throw new ProblemException("not-a-prefab", Place.of(path), "This is a scene. Save the prefab elsewhere.");
        }
        return new PrefabWriter(
                storage,
                project,
                root,
                new PrefabLibrary(project, new LoadFindings())
                        .migratePrefab(path, tree)
                        .tree());
    }

    private PrefabWriter(Storage storage, ProjectContext project, long root, @Nullable ObjectNode existing) {
        this.storage = storage;
        this.project = project;
        this.root = root;
        this.existing = existing;
        this.file = existing == null ? JsonTrees.object() : existing.deepCopy();
        String id = JsonTrees.string(file.path("id"));
        this.guid = id.isEmpty() ? UUID.randomUUID().toString() : id;
        file.path("entities").forEach(row -> oldRows.put(row.path("localId").asInt(), row));
        Instance own = Instance.of(storage, root);
        this.source = own != null && own.root() == root ? own : null;
        if (source != null) {
            unflatten(source);
        }
        Set<Long> unsaved = Transients.in(storage).unsaved;
        if (unsaved.contains(root)) {
            throw new IllegalArgumentException("A Transient entity is never saved, so it cannot become a prefab.");
        }
        this.layout = new EntryLayout(
                storage, storage.parentLinks.subtree(root), unsaved, this::instanceOf, this::wasAddedHere);
    }

    public String guid() {
        return guid;
    }

    private void unflatten(Instance outer) {
        for (int index = 0; index < outer.members().length; index++) {
            sourceIndexes.put(outer.members()[index], index);
        }
        for (CompiledPrefab.Nested inner : outer.compiled().nested()) {
            long[] members = inner.members().stream()
                    .mapToLong(index -> index < 0 ? 0 : outer.members()[index])
                    .toArray();
            Instance instance = new Instance(inner.compiled(), members);
            for (int index = 0; index < members.length; index++) {
                nested.put(members[index], instance);
                nestedNotes.put(members[index], inner.notes().get(index));
            }
        }
    }

    private @Nullable Instance instanceOf(long entity) {
        if (sourceIndexes.containsKey(entity)) {
            return nested.get(entity);
        }
        // The root is always a row, even if it was moved out of an instance that is now below it.
        return entity == root ? null : Instance.of(storage, entity);
    }

    /** The id that the source prefab has for an entity: a localId, "+" and a node's guid, or empty. */
    private Address sourceAddress(long entity) {
        Integer index = sourceIndexes.get(entity);
        return source == null || index == null
                ? new Address("", "")
                : source.compiled().members().get(index).place();
    }

    /** Only nodes that the prefab already adds stay so. Anything new becomes a row, which has an id of its own. */
    private boolean wasAddedHere(long entity) {
        return sourceAddress(entity).id().startsWith("+");
    }

    private PreservedData notesInInstance(long entity) {
        PreservedData live = PreservedData.of(storage, entity);
        PreservedData inPrefab = nestedNotes.get(entity);
        return inPrefab == null
                ? live
                : inPrefab.with(both -> {
                    both.marks = new HashSet<>(both.marks);
                    both.marks.addAll(live.marks);
                });
    }

    /** The prefab's file, for a path. {@code scene} is the one that the subtree is in. */
    public ObjectNode write(String path, SceneDocument scene) {
        NavigableMap<Integer, Long> rows = numberRows();
        rows.forEach((id, entity) -> assignKeys(entity, Integer.toString(id)));
        TraitVersions versions =
                new TraitVersions(scene.header(TraitVersions.KEY), file.path(TraitVersions.KEY), project.migrations());
        if (existing == null) {
            keys.keySet()
                    .forEach(entity ->
                            versions.survey(PreservedData.of(storage, entity), layout.instanceOf(entity) != null));
            versions.listUnanimous();
        }
        EntryWriter writer = new EntryWriter(layout, new ByLocalId(), versions);
        writer.instanceNotes = this::notesInInstance;
        writer.wanted = name -> !name.equals(TraitWriter.PREFAB_INSTANCE);
        NavigableMap<Integer, JsonNode> written = new TreeMap<>();
        if (source != null && source.compiled().guid().equals(guid)) {
            // Rows that the instance never had, such as one whose prefab is missing, are not the instance's to remove.
            oldRows.forEach((id, row) -> {
                if (!source.compiled().indexes().containsKey(id.toString())) {
                    written.put(id, row);
                }
            });
        }
        rows.forEach((id, entity) -> written.put(id, row(writer.tree(entity), id)));

        file.put("id", guid);
        file.set("version", JsonTrees.number(written.values().stream().anyMatch(row -> row.has("prefab")) ? 2 : 1));
        if (!file.has("name")) {
            file.put("name", writer.traits.name(writer.subject(root)));
        }
        file.set("rootLocalId", Deltas.idNode(keys.getOrDefault(root, "1")));
        file.set("nextLocalId", JsonTrees.number(nextLocalId));
        file.set("entities", JsonTrees.array().addAll(written.values()));
        versions.stampHeader(file);
        if (existing != null) {
            keepGuids(path, existing);
        }
        return (ObjectNode) Deltas.sortKeys(file, Deltas.listedFirst(SceneFormat.PREFAB_KEYS));
    }

    /** Other files name members by guid, and a row that has a new parent would get a new one. */
    private void keepGuids(String path, ObjectNode old) {
        try {
            Map<String, String> pins =
                    new PrefabLibrary(project, new LoadFindings()).pinsBetween(guid, path, old, file);
            file.remove(GuidPaths.KEY);
            pins.forEach((key, pin) -> JsonTrees.objectIn(file, GuidPaths.KEY).set(key, Deltas.idNode(pin)));
            Deltas.sortKeys(file.path(GuidPaths.KEY), Deltas.ID_ORDER);
        } catch (ProblemException broken) {
            // A prefab that no load accepts has no guids to keep, and writing over it is how it is mended.
        }
    }

    private JsonNode row(ObjectNode row, int id) {
        row.set("localId", JsonTrees.number(id));
        JsonNode old = oldRows.get(id);
        // The entity may have its label from the scene that it is in.
        if (old != null && old.has("name") && namesIn(old).equals(namesIn(row))) {
            row.set("name", old.get("name"));
        }
        oldRows.getOrDefault(id, JsonTrees.object()).properties().stream()
                .filter(key -> !SceneFormat.ROW_KEYS.contains(key.getKey()))
                .forEach(key -> row.set(key.getKey(), key.getValue()));
        return Deltas.sortKeys(row, Deltas.listedFirst(SceneFormat.ROW_KEYS));
    }

    private static List<String> namesIn(JsonNode row) {
        List<String> names = new ArrayList<>();
        row.findValues(TraitWriter.ATTRIBUTES)
                .forEach(attributes -> names.add(attributes.path("name").asText()));
        names.removeIf(String::isEmpty);
        return names;
    }

    private NavigableMap<Integer, Long> numberRows() {
        List<Long> entities = new ArrayList<>();
        Arrays.stream(layout.entries).forEach(entities::add);
        entities.sort(Comparator.comparing(entity -> entity != root));
        NavigableMap<Integer, Long> rows = new TreeMap<>();
        entities.removeIf(entity -> claim(rows, formerId(entity), entity));
        entities.removeIf(entity -> claim(rows, idOfNamesake(entity, rows), entity));
        nextLocalId = Math.max(file.path("nextLocalId").asInt(1), 1);
        for (NavigableMap<Integer, ?> used : List.of(oldRows, rows)) {
            nextLocalId = Math.max(nextLocalId, used.isEmpty() ? 1 : used.lastKey() + 1);
        }
        entities.forEach(entity -> rows.put(nextLocalId++, entity));
        return rows;
    }

    private static boolean claim(NavigableMap<Integer, Long> rows, int id, long entity) {
        return id > 0 && rows.putIfAbsent(id, entity) == null;
    }

    private int formerId(long entity) {
        PreservedData.Row row = PreservedData.of(storage, entity).row;
        if (row != null && row.prefab().equals(guid)) {
            return row.localId();
        }
        // Another prefab's numbers would land on unrelated rows of the one that is being written over.
        boolean comparable =
                source != null && (oldRows.isEmpty() || source.compiled().guid().equals(guid));
        Address address = sourceAddress(entity);
        return comparable && address.path().isEmpty() && Deltas.isLocalId(address.id())
                ? Integer.parseInt(address.id())
                : 0;
    }

    /** For a subtree with no link to the file, such as one built again by the same code in a later run. */
    private int idOfNamesake(long entity, NavigableMap<Integer, Long> rows) {
        if (source != null && source.compiled().guid().equals(guid)) {
            return 0;
        }
        if (entity == root) {
            return oldRows.isEmpty() ? 0 : file.path("rootLocalId").asInt(1);
        }
        String name = new TraitWriter(storage.registry).name(new WorldEntity(storage, new ByLocalId(), entity));
        for (Map.Entry<Integer, JsonNode> row : oldRows.entrySet()) {
            int parent = row.getValue()
                    .path("traits")
                    .path(TraitWriter.ATTRIBUTES)
                    .path("parentId")
                    .asInt();
            if (!rows.containsKey(row.getKey())
                    && name.equals(row.getValue().path("name").textValue())
                    && rows.getOrDefault(parent, 0L) == storage.parentLinks.parentOf(entity)) {
                return row.getKey();
            }
        }
        return 0;
    }

    private void assignKeys(long entity, String key) {
        keys.put(entity, key);
        Instance instance = layout.instanceOf(entity);
        if (instance != null && instance.compiled().contains(guid)) {
            throw new ProblemException(
                    "prefab-cycle",
                    Place.NOWHERE,
                    "The subtree holds an instance of the prefab that it would replace. Save it as another prefab.");
        }
        for (int index = 0; instance != null && index < instance.members().length; index++) {
            long member = instance.members()[index];
            Address place = instance.compiled().members().get(index).place().under(key);
            if (layout.isMemberOf(instance, member)) {
                keys.putIfAbsent(member, place.key());
                assignNodeKeys(member, place.path());
            }
        }
    }

    private void assignNodeKeys(long parent, String path) {
        for (long node : layout.addedUnder(parent)) {
            assignKeys(node, new Address(path, sourceAddress(node).id()).key());
            if (layout.instanceOf(node) == null) {
                assignNodeKeys(node, path);
            }
        }
    }

    /**
     * Ties the subtree to the file once that is written. An instance of this very prefab becomes an instance of its new
     * content, or its scene would go on adding what the prefab now has; any other subtree just remembers its rows.
     */
    public void relink(Supplier<CompiledPrefab> written) {
        if (source != null && source.compiled().guid().equals(guid)) {
            makeInstanceOf(written.get());
            return;
        }
        keys.forEach((entity, key) -> {
            if (Deltas.isLocalId(key)) {
                PreservedData.edit(
                        storage, entity, kept -> kept.row = new PreservedData.Row(guid, Integer.parseInt(key)));
            }
        });
    }

    /** Makes the subtree an instance of what has been written. */
    public void makeInstanceOf(CompiledPrefab written) {
        Instances.relink(storage, root, written, keys);
    }

    private final class ByLocalId extends ReferenceNames {
        ByLocalId() {
            super(PrefabWriter.this.storage, Set.of());
        }

        @Override
        public Object of(long stored) {
            String key = keys.get(stored);
            if (key != null) {
                return Deltas.isLocalId(key) ? (Object) Long.valueOf(key) : key;
            }
            Object outside = super.of(stored);
            return outside.equals("") ? (Object) 0L : outside;
        }

        @Override
        public Object parentOf(long entity) {
            return of(entity == root ? 0 : storage.parentLinks.parentOf(entity));
        }

        @Override
        public String identityOf(long entity) {
            return "";
        }

        @Override
        public String nodeIdentityOf(long entity) {
            return sourceAddress(entity).id().substring(1);
        }

        @Override
        public boolean isForPrefab() {
            return true;
        }
    }
}
