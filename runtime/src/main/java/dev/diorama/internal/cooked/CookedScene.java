package dev.diorama.internal.cooked;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.ByteSource;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.json.BinaryTrees;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.SceneBuilder;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.ParentLinks;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.problem.Place;
import dev.diorama.spi.Columns;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;
import dev.diorama.spi.TraitType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Cook} wrote into a scene that is being built. */
public final class CookedScene {
    private final SceneBuilder builder;
    private final Storage storage;
    private final ByteSource in;
    private final List<CompiledPrefab> prefabs = new ArrayList<>();
    private int[] traits = {};
    private Page[] pages = {};
    private long[] rows = {};

    private CookedScene(SceneBuilder builder, ByteSource in) {
        this.builder = builder;
        this.storage = builder.storage;
        this.in = in;
    }

    /** Null if it was not cooked for this game and these prefabs, so that its source must be read. */
    public static @Nullable StagedScene read(
            CookedFile file, SceneBuilder builder, SceneReader.Source source, Runnable checkpoint) {
        ByteSource columns = file.columns();
        try {
            return columns == null ? null : new CookedScene(builder, columns).read(source, checkpoint);
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (RuntimeException unfit) {
            // The checksum holds, so a codec has changed. If anything is really wrong, the source says where.
            return null;
        }
    }

    /** A scene with no id has its guid, and perhaps its entities theirs, from its path. */
    static String stampOf(String path, JsonNode header, Migrations migrations) {
        return migrations
                .traitVersions()
                .toString()
                .concat(JsonTrees.string(header.path("id")).isEmpty() ? path : "");
    }

    static String stampOf(CompiledPrefab prefab) {
        StringBuilder stamp = new StringBuilder(prefab.hash());
        for (CompiledPrefab.Member member : prefab.members()) {
            stamp.append(' ').append(member.guidSteps());
        }
        return Guids.hash(stamp.toString());
    }

    private @Nullable StagedScene read(SceneReader.Source source, Runnable checkpoint) {
        ObjectNode header = (ObjectNode) BinaryTrees.read(in);
        if (!in.text().equals(stampOf(source.path(), header, builder.prefabs.project.migrations()))
                || !hasSameTraits()
                || !hasSamePrefabs()) {
            return null;
        }
        int fromVersion = in.count();
        boolean hasDerivedGuids = in.flag();
        readEntries();
        checkpoint.run();
        readRows();
        int[] parents = in.ints();
        link(parents);
        int[] switchedOff = in.ints();
        int[] instances = in.ints();
        readNotes();
        int[][] runs = new int[traits.length][];
        for (int at = 0; at < traits.length; at++) {
            checkpoint.run();
            runs[at] = TraitColumns.read(storage, traits[at], pages, in);
        }
        enrol(instances);
        for (int row : switchedOff) {
            storage.parentLinks.setActive(rows[row], false);
        }

        builder.build(source, header, checkpoint);
        bind(parents, runs);
        for (int left = in.size(2); left > 0; left--) {
            builder.assets.add(new Resources.Resource(in.text(), in.text()));
        }
        StagedScene scene = builder.stage();
        scene.document.fromVersion = fromVersion;
        scene.document.hasDerivedGuids = hasDerivedGuids;
        return scene;
    }

    private boolean hasSameTraits() {
        traits = new int[in.size(5)];
        for (int at = 0; at < traits.length; at++) {
            traits[at] = storage.registry.indexOf(in.text());
            TraitType<?> type = traits[at] < 0 ? null : storage.registry.types().get(traits[at]);
            if (type == null || type instanceof SchemaOnlyTrait || in.readInt() != TraitColumns.stampOf(type)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasSamePrefabs() {
        for (int left = in.size(2); left > 0; left--) {
            CompiledPrefab prefab = builder.prefabs.find(in.text(), Place.NOWHERE, builder.findings);
            if (prefab == null || !in.text().equals(stampOf(prefab))) {
                return false;
            }
            prefabs.add(prefab);
            builder.compiledPrefabs.put(prefab.guid(), prefab);
        }
        return true;
    }

    /** The trees are read once the rows have their pages. */
    private void readEntries() {
        for (int left = in.size(8); left > 0; left--) {
            builder.places.add(in.readLong());
        }
        builder.entities = new long[builder.places.size()];
        for (int index : in.ints()) {
            builder.number(index, in.readLong());
        }
        for (int index : in.ints()) {
            builder.readLater(index, BinaryTrees.read(in), in.text());
        }
    }

    private void readRows() {
        int[] orders = in.ints();
        rows = new long[orders.length];
        pages = new Page[(rows.length + Page.ROWS - 1) / Page.ROWS];
        long[] halves = new long[2 * rows.length];
        in.numbers(halves, 0, halves.length);
        @Nullable String[] texts = new String[rows.length];
        for (int row : in.ints()) {
            texts[row] = in.text();
        }
        storage.guids.expect(builder.owner, rows.length);
        for (int at = 0; at < pages.length; at++) {
            int first = at * Page.ROWS;
            int count = Math.min(Page.ROWS, rows.length - first);
            pages[at] = storage.spawner.spawnPage(orders, first, count);
            storage.guids.assignFromFile(pages[at], halves, texts, first, count);
            for (int row = 0; row < count; row++) {
                rows[first + row] = pages[at].entity(row);
                if (orders[first + row] >= 0) {
                    builder.entities[orders[first + row]] = rows[first + row];
                }
            }
        }
    }

    private void link(int[] parents) {
        int[] within = new int[parents.length];
        for (int row = 0; row < parents.length; row++) {
            if (parents[row] > row) {
                throw new IllegalArgumentException("A parent follows its child.");
            }
            within[row] = Math.max(-1, parents[row] - 1);
        }
        if (parents.length > 0) {
            storage.parentLinks.tie(rows, ParentLinks.patternOf(within));
        }
    }

    private void readNotes() {
        PreservedData[] sets = new PreservedData[in.size(1)];
        for (int at = 0; at < sets.length; at++) {
            Set<PreservedData.Mark> marks = new HashSet<>();
            for (int left = in.size(2); left > 0; left--) {
                marks.add(new PreservedData.Mark(in.text(), in.text()));
            }
            sets[at] = PreservedData.NOTHING.with(notes -> notes.marks = marks);
        }
        int[] marked = in.ints();
        for (int at = 0; at < marked.length; at += 2) {
            storage.setNotes(rows[marked[at]], sets[marked[at + 1]]);
        }
        for (int row : in.ints()) {
            PreservedData.Label label = new PreservedData.Label(BinaryTrees.read(in), in.text());
            PreservedData.edit(storage, rows[row], notes -> notes.label = label);
        }
    }

    private void enrol(int[] instances) {
        for (int at = 0; at < instances.length; ) {
            CompiledPrefab prefab = prefabs.get(instances[at++]);
            long[] members = new long[prefab.members().size()];
            for (int member = 0; member < members.length; member++, at++) {
                members[member] = instances[at] == 0 ? 0 : rows[instances[at] - 1];
            }
            CompiledPrefab.Instance instance = new CompiledPrefab.Instance(prefab, members);
            storage.enrol(instance);
            builder.noteFormerGuids(instance);
        }
    }

    /** Runs once the trees have their entities, and have reported what the scene lacks. */
    private void bind(int[] parents, int[][] runs) {
        Placer placer = new Placer(in.size(18));
        for (int row = 0; row < parents.length; row++) {
            if (parents[row] < 0) {
                long parent = placer.found[-parents[row] - 1];
                storage.parentLinks.requireFitParent(rows[row], parent);
                storage.parentLinks.setParent(rows[row], parent);
            }
        }
        for (int at = 0; at < traits.length; at++) {
            for (int run = 0;
                    storage.registry.types().get(traits[at]).hasReferences() && run < runs[at].length;
                    run += 2) {
                Columns<?> columns = pages[runs[at][run] >>> Page.SHIFT].columnsFor(traits[at]);
                for (int row = runs[at][run], end = row + runs[at][run + 1]; row < end; row++) {
                    placer.referrer = rows[row];
                    columns.remap(Page.row(row), placer);
                }
            }
        }
    }

    private final class Placer implements ReferenceMapper {
        final Guid[] outside;
        final long[] found;
        long referrer;

        Placer(int count) {
            outside = new Guid[count];
            found = new long[count];
            for (int at = 0; at < count; at++) {
                long high = in.readLong();
                long low = in.readLong();
                boolean hasText = in.flag();
                String text = in.text();
                outside[at] = new Guid(high, low, hasText ? text : null);
                found[at] = builder.resolve(outside[at]);
            }
        }

        @Override
        public long map(long code, ReferenceField field) {
            if (code > 0) {
                return rows[(int) code - 1];
            }
            int index = (int) -code - 1;
            return found[index] != 0 ? found[index] : storage.references.await(referrer, outside[index]);
        }
    }
}
