package dev.diorama.serialize;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.format.Json;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.Migrations;
import dev.diorama.format.Printer;
import dev.diorama.format.Resources;
import dev.diorama.format.SceneFormat;
import dev.diorama.world.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Writes the scenes of a world, or of a copy of one. The same entities give the same bytes, however they got there. */
public final class SceneWriter {
    private final Storage storage;
    private final Migrations migrations;
    private final Set<Long> unsaved;

    private final Crew crew;

    /** A writer that keeps to the calling thread. */
    public SceneWriter(Storage storage, Migrations migrations) {
        this(storage, migrations, Crew.ALONE);
    }

    public SceneWriter(Storage storage, Migrations migrations, Crew crew) {
        this.crew = crew;
        this.storage = storage;
        this.migrations = migrations;
        this.unsaved = Layout.unsaved(storage);
    }

    /** Writes a scene's file. */
    public void write(SceneDocument scene, OutputStream stream) throws IOException {
        write(scene, wholeScene(scene), scene.aside, false, stream);
    }

    /** A scene for a snapshot, which also notes the entries that were not in the world. */
    public byte[] capture(SceneDocument scene) {
        return toBytes(
                scene,
                capturerOf(Layout.of(storage, storage.holdings.entitiesOf(scene.owner), unsaved)),
                scene.aside,
                true);
    }

    /** A scene's file, in memory. */
    public byte[] toBytes(SceneDocument scene) {
        return toBytes(scene, wholeScene(scene), scene.aside, false);
    }

    /** The same with only some of its entities. */
    public byte[] toBytes(SceneDocument scene, LongPredicate entities) {
        long[] chosen = Arrays.stream(storage.holdings.entitiesOf(scene.owner))
                .filter(entities)
                .toArray();
        return toBytes(scene, writerOf(Layout.of(storage, chosen, unsaved)), scene.aside, false);
    }

    /** Some traits of some entities of a scene. Members of instances are written out as plain entities. */
    public byte[] capture(SceneDocument scene, LongPredicate entities, Predicate<String> traits) {
        long[] chosen = Arrays.stream(storage.holdings.entitiesOf(scene.owner))
                .filter(entities)
                .toArray();
        EntryWriter writer = capturerOf(new Layout(storage, chosen, unsaved, entity -> null, entity -> false));
        writer.wanted = traits.or(TraitWriter.ATTRIBUTES::equals);
        return toBytes(scene, writer, List.of(), true);
    }

    /** An entity's traits, each in its saved form. */
    public ObjectNode traitsOf(long entity) {
        return new TraitWriter(storage.registry)
                .treeOfAll(new EntitySubject(storage, new Spelling(storage, Set.of()), entity));
    }

    private EntryWriter wholeScene(SceneDocument scene) {
        return writerOf(Layout.of(storage, storage.holdings.entitiesOf(scene.owner), unsaved));
    }

    /** A snapshot may be applied to this same world, where a reference to an unsaved entity still holds. */
    private EntryWriter capturerOf(Layout layout) {
        return new EntryWriter(layout, new Spelling(storage, Set.of()));
    }

    private EntryWriter writerOf(Layout layout) {
        return new EntryWriter(layout, new Spelling(storage, unsaved));
    }

    private byte[] toBytes(SceneDocument scene, EntryWriter writer, List<SceneDocument.Aside> aside, boolean snapshot) {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        try {
            write(scene, writer, aside, snapshot, bytes);
        } catch (IOException failure) {
            throw Json.unwritable("snapshot", failure);
        }
        return bytes.toByteArray();
    }

    private void write(
            SceneDocument scene,
            EntryWriter writer,
            List<SceneDocument.Aside> aside,
            boolean snapshot,
            OutputStream stream)
            throws IOException {
        ObjectNode header = header(scene, writer.layout, aside);
        Printer out = Printer.of(stream);
        out.beginObject();
        ArrayNode shadowed = JsonTrees.array();
        for (Map.Entry<String, JsonNode> key : header.properties()) {
            out.key(key.getKey());
            if (key.getKey().equals("entities")) {
                printerOf(writer, aside, shadowed).print(out, crew);
            } else {
                out.value(key.getValue());
            }
        }
        if (snapshot && !shadowed.isEmpty()) {
            out.key(ScenePopulation.SHADOWED);
            out.value(shadowed);
        }
        out.endObject();
        out.endFile();
        out.close();
    }

    private EntryPrinter printerOf(EntryWriter writer, List<SceneDocument.Aside> aside, ArrayNode shadowed) {
        long[] entries = writer.layout.entries;
        // A handle, or the complement of an index into the entries that were set aside.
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

    private ObjectNode header(SceneDocument scene, Layout layout, List<SceneDocument.Aside> aside) {
        Survey survey = new Survey(layout);
        Arrays.stream(layout.entries).forEach(survey::addEntry);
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
        stampTraitVersions(header, migrations);
        return (ObjectNode) Deltas.sortKeys(header, Deltas.listedFirst(SceneFormat.SCENE_KEYS));
    }

    static void stampTraitVersions(ObjectNode header, Migrations migrations) {
        ObjectNode versions = JsonTrees.object();
        header.path("traitVersions").properties().forEach(old -> versions.set(old.getKey(), old.getValue()));
        migrations.traitVersions().forEach((trait, version) -> versions.set(trait, JsonTrees.number(version)));
        setSorted(header, "traitVersions", versions);
    }

    private static void setSorted(ObjectNode header, String key, ObjectNode value) {
        if (!value.isEmpty()) {
            header.set(key, Deltas.sortKeys(value, String::compareTo));
        } else if (header.path(key).isObject()) {
            header.remove(key);
        }
    }
}
