package dev.diorama.internal.cooked;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.Persistent;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.read.Linker;
import dev.diorama.internal.read.SceneBuilder;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.problem.Problem;
import dev.diorama.spi.TraitType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Picks the entities of a loaded scene that columns can hold in full. Every other entry stays a tree, so that the one loader
 * keeps its data and reports on it as ever.
 */
final class Chooser {
    /** The indexes of the entries that stay trees. */
    final BitSet trees = new BitSet();

    private final SceneBuilder scene;
    private final Storage storage;

    Chooser(SceneBuilder scene, SceneDocument document, JsonNode entries) {
        this.scene = scene;
        this.storage = scene.storage;
        List<Problem> findings = scene.findings.list();
        // What is set aside or cut loose depends on the order of all entries.
        if (!document.aside.isEmpty()
                || findings.stream().anyMatch(problem -> problem.code().equals("parent-cycle"))) {
            trees.set(0, entries.size());
            return;
        }
        for (int index = 0; index < entries.size(); index++) {
            trees.set(
                    index,
                    !Entries.nodesUnder(entries.get(index)).isEmpty()
                            || !entitiesOf(index).allMatch(this::fits));
        }
        // A finding is made once, so of the entries that could raise it only the first is needed.
        long[] starts = Arrays.copyOf(scene.places.toArray(), entries.size());
        Stream.concat(
                        findings.stream().map(Problem::place),
                        scene.linker.loose.values().stream().map(Linker.Loose::place))
                .mapToInt(place -> Arrays.binarySearch(starts, (long) place.line() << 32 | place.column()))
                .map(found -> found >= 0 ? found : -found - 2)
                .filter(index -> index >= 0)
                .forEach(trees::set);
    }

    private LongStream entitiesOf(int entry) {
        CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(storage, scene.entities[entry]);
        return instance == null
                ? LongStream.of(scene.entities[entry])
                : Arrays.stream(instance.members()).filter(storage::isAlive);
    }

    private boolean fits(long entity) {
        Page page = storage.page(entity);
        for (int trait = 0; trait < page.columns.length; trait++) {
            TraitType<?> type = storage.registry.types().get(trait);
            boolean needsLoader = type instanceof SchemaOnlyTrait
                    || storage.traits.isSingleton(trait)
                    || type.valueClass() == Persistent.class
                    || (page.isStripped(trait, Page.row(entity))
                            && !type.requires().isEmpty());
            if (needsLoader && page.holds(trait, Page.row(entity))) {
                return false;
            }
        }
        boolean[] refersToDead = {false};
        storage.references.remap(entity, (stored, field) -> {
            refersToDead[0] |= stored > 0 && !storage.isAlive(stored);
            return stored;
        });
        return !refersToDead[0] && PreservedData.of(storage, entity).isOnlyMarksAndLabel();
    }

    /** Parents ahead of their children, and at each depth the entities with the same traits side by side. */
    long[] rows() {
        Map<Long, Integer> depths = new HashMap<>();
        storage.forEach(root -> {
            for (long entity :
                    storage.parentLinks.parentOf(root) == 0 ? storage.parentLinks.subtree(root) : new long[0]) {
                depths.put(entity, depths.getOrDefault(storage.parentLinks.parentOf(entity), 0) + 1);
            }
        });
        Map<Integer, Map<BitSet, LongList>> byDepth = new TreeMap<>();
        IntStream.range(0, scene.entities.length)
                .filter(index -> !trees.get(index))
                .forEach(index -> entitiesOf(index)
                        .forEach(entity -> byDepth.computeIfAbsent(
                                        depths.getOrDefault(entity, 0), unused -> new LinkedHashMap<>())
                                .computeIfAbsent(kindOf(entity), unused -> new LongList())
                                .add(entity)));
        LongList rows = new LongList();
        byDepth.values()
                .forEach(kinds -> kinds.values()
                        .forEach(kind -> Arrays.stream(kind.toArray()).forEach(rows::add)));
        return rows.toArray();
    }

    private BitSet kindOf(long entity) {
        BitSet traits = new BitSet();
        for (int trait = 0; trait < storage.registry.types().size(); trait++) {
            traits.set(trait, storage.page(entity).holds(trait, Page.row(entity)));
        }
        return traits;
    }
}
