package dev.diorama.internal.write;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.json.Printer;
import dev.diorama.internal.prefab.Deltas;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.read.SceneBuilder;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.workers.WorkerPool;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the scenes of a world, or of a copy of one. The same entities give the same bytes, however they got there. */
public final class SceneWriter {
    private final Storage storage;
    private final Migrations migrations;
    private final Transients transients;

    private final WorkerPool pool;

    /** A writer that keeps to the calling thread. */
    public SceneWriter(Storage storage, Migrations migrations) {
        this(storage, migrations, WorkerPool.ALONE);
    }

    public SceneWriter(Storage storage, Migrations migrations, WorkerPool pool) {
        this.pool = pool;
        this.storage = storage;
        this.migrations = migrations;
        this.transients = Transients.in(storage);
    }

    /** What a scene is written for. */
    private enum Use {
        FILE,
        /** To be loaded in place of its file. */
        MEMORY,
        /** It may be applied to this same world, where a reference to an unsaved entity still holds. */
        SNAPSHOT
    }

    /** Writes a scene's file. */
    public void write(SceneDocument scene, OutputStream stream) throws IOException {
        write(scene, writerOf(scene, layoutOf(scene, null), Use.FILE), scene.aside, Use.FILE, stream);
    }

    /** A scene's file, in memory. */
    public byte[] toBytes(SceneDocument scene) {
        return toPart(scene, writerOf(scene, layoutOf(scene, null), Use.FILE), scene.aside, Use.FILE)
                .scene();
    }

    /** A scene for a snapshot. */
    public SnapshotFile.Part capture(SceneDocument scene) {
        return toPart(scene, writerOf(scene, layoutOf(scene, null), Use.SNAPSHOT), scene.aside, Use.SNAPSHOT);
    }

    /** Some traits of some entities of a scene. Members of instances are written out as plain entities. */
    public SnapshotFile.Part capture(SceneDocument scene, LongPredicate entities, Predicate<String> traits) {
        EntryLayout layout = new EntryLayout(
                storage, entitiesOf(scene, entities), transients.all(), entity -> null, entity -> false);
        EntryWriter writer = writerOf(scene, layout, Use.SNAPSHOT);
        writer.wanted = traits.or(TraitWriter.ATTRIBUTES::equals);
        return toPart(scene, writer, List.of(), Use.SNAPSHOT);
    }

    /** What a scene remembers while it is unloaded: those of its entities that go with it. */
    public SnapshotFile.Part remember(SceneDocument scene, LongPredicate entities) {
        SnapshotFile.Part memory =
                toPart(scene, writerOf(scene, layoutOf(scene, entities), Use.MEMORY), scene.aside, Use.MEMORY);
        for (long entity : entitiesOf(scene, entities.negate().and(storage::isFromFile))) {
            JsonTrees.arrayIn(memory.about(), PlayDetails.CARRIED_OUT)
                    .add(storage.guids.of(entity).toString());
        }
        Deltas.sortItems(memory.about().path(PlayDetails.CARRIED_OUT));
        return memory;
    }

    /** The guids that references name and that a load of this world may well leave unbound for now. */
    public Set<String> awaitedGuids() {
        Set<String> guids = new TreeSet<>();
        storage.references.forEachAwaited(guid -> guids.add(guid.toString()));
        // The game may make such an entity again, under the same guid.
        transients.unsaved.stream()
                .filter(storage.guids::isChosen)
                .forEach(entity -> guids.add(storage.guids.of(entity).toString()));
        return guids;
    }

    /** An entity's traits, each in its saved form. */
    public ObjectNode traitsOf(long entity) {
        return new TraitWriter(storage.registry)
                .treeOfAll(new WorldEntity(storage, new ReferenceNames(storage, Set.of()), entity));
    }

    private long[] entitiesOf(SceneDocument scene, @Nullable LongPredicate test) {
        long[] all = storage.holdings.entitiesOf(scene.owner);
        return test == null ? all : Arrays.stream(all).filter(test).toArray();
    }

    private EntryLayout layoutOf(SceneDocument scene, @Nullable LongPredicate test) {
        return EntryLayout.of(storage, entitiesOf(scene, test), transients.unsaved);
    }

    private EntryWriter writerOf(SceneDocument scene, EntryLayout layout, Use use) {
        JsonNode versions = scene.header(TraitVersions.KEY);
        EntryWriter writer = new EntryWriter(
                layout,
                new ReferenceNames(storage, use == Use.SNAPSHOT ? Set.of() : transients.unsaved),
                new TraitVersions(versions, versions, migrations));
        writer.transients = transients;
        writer.listsEveryRemoval = use != Use.FILE;
        writer.inherited = use == Use.FILE ? null : new InheritedTraits();
        return writer;
    }

    private SnapshotFile.Part toPart(
            SceneDocument scene, EntryWriter writer, List<SceneDocument.Aside> aside, Use use) {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        try {
            long[] items = write(scene, writer, aside, use, bytes);
            Arrays.setAll(
                    items, at -> items[at] < 0 ? aside.get((int) ~items[at]).order() : storage.order(items[at]));
            ObjectNode details = use == Use.FILE ? JsonTrees.object() : PlayDetails.of(writer.layout, items);
            if (use != Use.FILE && lacksTransients(scene)) {
                details.put(PlayDetails.LACKS_TRANSIENTS, true);
            }
            return new SnapshotFile.Part(details, bytes.toByteArray(), 1, scene.baseline, null);
        } catch (IOException failure) {
            throw Json.unwritable("snapshot", failure);
        }
    }

    private boolean lacksTransients(SceneDocument scene) {
        if (scene.authoredTransients.isEmpty()) {
            return false;
        }
        Set<Guid> lacking = new HashSet<>(scene.authoredTransients);
        for (long entity : entitiesOf(scene, transients::contains)) {
            lacking.remove(storage.guids.of(entity));
        }
        scene.aside.forEach(entry -> lacking.remove(Guid.of(entry.guid())));
        return !lacking.isEmpty();
    }

    /** Gives the {@linkplain #itemsOf items} that it wrote. */
    private long[] write(
            SceneDocument scene, EntryWriter writer, List<SceneDocument.Aside> aside, Use use, OutputStream stream)
            throws IOException {
        ObjectNode header = header(scene, writer, aside, use);
        Printer out = Printer.of(stream);
        out.beginObject();
        ArrayNode shadowed = JsonTrees.array();
        long[] items = itemsOf(writer.layout.entries, aside, shadowed);
        for (Map.Entry<String, JsonNode> key : header.properties()) {
            out.key(key.getKey());
            if (key.getKey().equals("entities")) {
                printerOf(writer, aside, items).print(out, pool);
            } else {
                out.value(key.getValue());
            }
        }
        if (use != Use.FILE && !shadowed.isEmpty()) {
            out.key(SceneBuilder.SHADOWED);
            out.value(shadowed);
        }
        ObjectNode inherited = writer.inherited == null ? JsonTrees.object() : writer.inherited.toJson();
        if (!inherited.isEmpty()) {
            out.key(Inheritance.KEY);
            out.value(inherited);
        }
        out.endObject();
        out.endFile();
        out.close();
        return items;
    }

    /** The file's entries in order: each a handle, or the complement of an index into those that were set aside. */
    private long[] itemsOf(long[] entries, List<SceneDocument.Aside> aside, ArrayNode shadowed) {
        long[] merged = new long[entries.length + aside.size()];
        for (int live = 0, kept = 0; live < entries.length || kept < aside.size(); ) {
            if (kept < aside.size()
                    && (live == entries.length || aside.get(kept).order() <= storage.order(entries[live]))) {
                shadowed.add(JsonTrees.number(live + kept));
                merged[live + kept] = ~kept++;
            } else {
                merged[live + kept] = entries[live++];
            }
        }
        return merged;
    }

    private EntryPrinter printerOf(EntryWriter writer, List<SceneDocument.Aside> aside, long[] merged) {
        if (merged.length > EntryPrinter.BATCH) {
            storage.guids.deriveForReaders();
        }
        return new EntryPrinter(merged.length, (out, index) -> {
            if (merged[index] < 0) {
                out.writeTree(aside.get((int) ~merged[index]).entry());
            } else {
                writer.write(merged[index], out);
            }
        });
    }

    private ObjectNode header(SceneDocument scene, EntryWriter writer, List<SceneDocument.Aside> aside, Use use) {
        HeaderContents survey = new HeaderContents(writer);
        Arrays.stream(writer.layout.entries).forEach(survey::addEntry);
        for (SceneDocument.Aside each : aside) {
            survey.assets.addAll(each.assets());
            each.prefabHashes().forEach(survey.prefabHashes::putIfAbsent);
            survey.addKept(each.entry());
        }
        ObjectNode header = JsonTrees.object().setAll(scene.header);
        header.properties().stream()
                .filter(key -> !SceneFormat.SCENE_KEYS.contains(key.getKey()))
                .forEach(key -> survey.addKept(key.getValue()));
        if (header.path("id").asText("").isEmpty() && !header.path("id").isContainerNode()) {
            header.put("id", scene.owner.guid);
        }
        header.set("version", JsonTrees.number(SceneFormat.VERSION));
        if (header.path("resources").isArray() || !header.hasNonNull("resources")) {
            header.set("resources", Resources.build(survey.assets, header.get("resources"), survey::mentions));
        }
        header.set("entities", JsonTrees.array());
        ObjectNode hashes = JsonTrees.object();
        // The hash of a prefab that is missing stays for as long as its entry does.
        header.path("prefabHashes").properties().stream()
                .filter(old -> survey.assets.contains(new Resources.Resource("prefab", old.getKey())))
                .forEach(old -> hashes.set(old.getKey(), old.getValue()));
        survey.prefabHashes.forEach(hashes::put);
        setSorted(header, "prefabHashes", hashes);
        if (use == Use.FILE && aside.isEmpty()) {
            writer.versions.listUnanimous();
        }
        writer.versions.stampHeader(header);
        return (ObjectNode) Deltas.sortKeys(header, Deltas.listedFirst(SceneFormat.SCENE_KEYS));
    }

    public static void setSorted(ObjectNode header, String key, ObjectNode value) {
        if (!value.isEmpty()) {
            header.set(key, Deltas.sortKeys(value, String::compareTo));
        } else if (header.path(key).isObject()) {
            header.remove(key);
        }
    }
}
