package dev.diorama.internal.cooked;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.ByteSink;
import dev.diorama.internal.files.Streams;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.BinaryTrees;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.SceneBuilder;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a scene as {@link CookedScene} reads it, section by section. An entity is written as its row plus one, and one that
 * has no row as minus its number among the guids that follow.
 */
public final class Cook {
    private final SceneBuilder scene;
    private final StagedScene staged;
    private final Storage storage;
    private final Chooser chooser;
    private final long[] rows;
    private final Map<Long, Integer> codes = new HashMap<>();
    private final Map<Guid, Integer> outside = new LinkedHashMap<>();
    private final ByteSink out = new ByteSink();

    /** A cooked file, and how many of its scene's entities it holds as columns. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Result(byte[] bytes, int inColumns, int entities) {}

    private Cook(SceneBuilder scene, JsonNode entries) {
        this.scene = scene;
        staged = scene.stage();
        storage = scene.storage;
        chooser = new Chooser(scene, staged.document, entries);
        rows = chooser.rows();
        Arrays.stream(rows).forEach(entity -> codes.put(entity, codes.size() + 1));
    }

    /** Throws what a load of the scene would. */
    public static Result cook(PrefabLibrary prefabs, String path) throws IOException {
        byte[] source = Streams.readAll(prefabs.project.manifest().source().open(path));
        Migrations.Migrated migrated = prefabs.migrateScene(
                path, SceneFormat.requireEntities(path, JsonTrees.parse(path, new ByteArrayInputStream(source))));
        Cook cook = new Cook(
                SceneReader.scratch(prefabs).build(path, migrated.tree()),
                migrated.tree().path("entities"));
        if (!migrated.findings().isEmpty()) {
            // Only running the steps reports these.
            return new Result(CookedFile.write(new byte[0], source), 0, cook.storage.size());
        }
        cook.write(path, migrated, prefabs.project.migrations());
        return new Result(CookedFile.write(cook.out.toArray(), source), cook.rows.length, cook.storage.size());
    }

    private void write(String path, Migrations.Migrated migrated, Migrations migrations) {
        int[] traits = IntStream.range(0, storage.registry.types().size())
                .filter(trait -> Arrays.stream(rows)
                        .anyMatch(entity -> storage.page(entity).holds(trait, Page.row(entity))))
                .toArray();
        List<CompiledPrefab> prefabs = List.copyOf(staged.prefabs());
        ObjectNode header = JsonTrees.object().setAll(migrated.tree());
        header.remove("entities");
        BinaryTrees.write(header, out);
        out.text(CookedScene.stampOf(path, header, migrations));
        out.count(traits.length);
        for (int trait : traits) {
            out.text(storage.registry.types().get(trait).name());
            out.room(4).putInt(TraitColumns.stampOf(storage.registry.types().get(trait)));
        }
        out.count(prefabs.size());
        for (CompiledPrefab prefab : prefabs) {
            out.text(prefab.guid());
            out.text(CookedScene.stampOf(prefab));
        }
        writeEntries(migrated);
        writeRows();
        writeInstances(prefabs);
        writeNotes();
        Arrays.stream(rows).forEach(entity -> storage.references.remap(entity, (stored, field) -> codeOf(stored)));
        Arrays.stream(traits).forEach(trait -> TraitColumns.write(storage, trait, rows, out));
        out.count(outside.size());
        outside.keySet().forEach(this::write);
        out.count(staged.assets.size());
        staged.assets.forEach(
                asset -> Stream.of(asset.type(), asset.reference()).forEach(out::text));
    }

    private int codeOf(long stored) {
        if (stored == 0 || codes.containsKey(stored)) {
            return codes.getOrDefault(stored, 0);
        }
        return outside.computeIfAbsent(
                stored < 0 ? storage.references.target(stored) : storage.guids.of(stored),
                unused -> -outside.size() - 1);
    }

    private void write(Guid guid) {
        out.room(16).putLong(guid.high()).putLong(guid.low());
        out.flag(guid.text() != null);
        out.text(Objects.toString(guid.text(), ""));
    }

    private void writeEntries(Migrations.Migrated migrated) {
        JsonNode entries = migrated.tree().path("entities");
        out.count(migrated.fromVersion());
        out.flag(staged.document.hasDerivedGuids);
        out.count(entries.size());
        out.numbers(scene.places.toArray(), 0, entries.size());
        out.ints(IntStream.range(0, entries.size())
                .filter(index -> JsonTrees.isLong(entries.get(index).path("id")))
                .toArray());
        entries.valueStream()
                .map(entry -> entry.path("id"))
                .filter(JsonTrees::isLong)
                .forEach(id -> out.room(8).putLong(id.longValue()));
        out.ints(chooser.trees.stream().toArray());
        chooser.trees.stream().forEach(index -> {
            BinaryTrees.write(entries.get(index), out);
            out.text(Objects.toString(scene.derivedGuids.get(index), ""));
        });
    }

    private void writeRows() {
        out.ints(Arrays.stream(rows)
                .mapToInt(entity -> (int) storage.order(entity))
                .toArray());
        for (long entity : rows) {
            out.room(16)
                    .putLong(storage.guids.of(entity).high())
                    .putLong(storage.guids.of(entity).low());
        }
        int[] named = IntStream.range(0, rows.length)
                .filter(row -> storage.guids.of(rows[row]).text() != null)
                .toArray();
        out.ints(named);
        Arrays.stream(named).forEach(row -> out.text(storage.guids.of(rows[row]).toString()));
        int[] parents = Arrays.stream(rows)
                .mapToInt(entity -> codeOf(storage.parentLinks.parentOf(entity)))
                .toArray();
        out.ints(Arrays.stream(parents).allMatch(parent -> parent == 0) ? new int[0] : parents);
        out.ints(IntStream.range(0, rows.length)
                .filter(row -> !storage.parentLinks.isActive(rows[row]))
                .toArray());
    }

    private void writeInstances(List<CompiledPrefab> prefabs) {
        Map<String, Integer> numbers = new HashMap<>();
        prefabs.forEach(prefab -> numbers.put(prefab.guid(), numbers.size()));
        IntStream.Builder instances = IntStream.builder();
        for (long entity : rows) {
            CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(storage, entity);
            if (instance != null && instance.root() == entity) {
                instances.add(numbers.getOrDefault(instance.compiled().guid(), -1));
                Arrays.stream(instance.members()).forEach(member -> instances.add(codes.getOrDefault(member, 0)));
            }
        }
        out.ints(instances.build().toArray());
    }

    /** The distinct sets of marks, then pairs of a row and its set, then the labels. */
    private void writeNotes() {
        Map<Set<PreservedData.Mark>, Integer> sets = new LinkedHashMap<>();
        IntStream.Builder marked = IntStream.builder();
        for (int row = 0; row < rows.length; row++) {
            Set<PreservedData.Mark> marks = PreservedData.of(storage, rows[row]).marks;
            if (!marks.isEmpty()) {
                marked.add(row).add(sets.computeIfAbsent(marks, unused -> sets.size()));
            }
        }
        out.count(sets.size());
        for (Set<PreservedData.Mark> marks : sets.keySet()) {
            out.count(marks.size());
            marks.stream()
                    .sorted(Comparator.comparing(PreservedData.Mark::trait).thenComparing(PreservedData.Mark::field))
                    .forEach(mark -> Stream.of(mark.trait(), mark.field()).forEach(out::text));
        }
        out.ints(marked.build().toArray());
        int[] labelled = IntStream.range(0, rows.length)
                .filter(row -> PreservedData.of(storage, rows[row]).label != null)
                .toArray();
        out.ints(labelled);
        for (int row : labelled) {
            PreservedData.Label label = Objects.requireNonNull(PreservedData.of(storage, rows[row]).label);
            BinaryTrees.write(label.label(), out);
            out.text(label.name());
        }
    }
}
