package dev.diorama.internal.updates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Persistent;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the three sides of a merge, alone in a scratch world. */
final class SceneVersion {
    final StagedScene staged;
    final Storage storage;
    final TraitWriter writer;

    /** As it was read, in file order. */
    final List<Long> entities = new ArrayList<>();

    private final Transients transients;
    private final ReferenceNames names;
    private final int persistent;
    private final Map<Long, Long> roots = new HashMap<>();
    private @Nullable SceneGraph graph;

    SceneVersion(StagedScene staged) {
        this.staged = staged;
        storage = staged.storage();
        writer = new TraitWriter(storage.registry);
        transients = Transients.in(storage);
        names = new ReferenceNames(storage, Set.of());
        persistent = storage.registry.indexOf(Persistent.class);
        storage.forEach(entities::add);
        entities.sort(Comparator.comparingLong(storage::rank));
    }

    Guid guidOf(long entity) {
        return storage.guids.of(entity);
    }

    /** Its entity for one of another side, or 0. */
    long twinOf(SceneVersion other, long entity) {
        return entity == 0 ? 0 : storage.guids.find(other.guidOf(entity));
    }

    long parentOf(long entity) {
        return storage.parentLinks.parentOf(entity);
    }

    /** The parent under the guid that this side's prefabs give it; null for a root. */
    @Nullable
    Guid parentOf(SceneVersion other, long entity) {
        long parent = other.parentOf(entity);
        return parent == 0 ? null : storage.guids.current(other.guidOf(parent));
    }

    /** Remembered along the way, so that asking for each link of a chain stays linear. */
    long rootOf(long entity) {
        LongList climbed = new LongList();
        long above = entity;
        for (; !roots.containsKey(above) && parentOf(above) != 0; above = parentOf(above)) {
            climbed.add(above);
        }
        long root = roots.getOrDefault(above, above);
        while (!climbed.isEmpty()) {
            roots.put(climbed.removeLast(), root);
        }
        return root;
    }

    /** For an instance whose prefab is missing: its deltas other than the root's overrides. */
    JsonNode deltasBelow(long entity) {
        ObjectNode keys = notesOf(entity).keys;
        ObjectNode rest = keys == null ? JsonTrees.object() : keys.deepCopy();
        JsonTrees.objectIn(rest, "overrides").remove(rootIdOf(entity));
        return rest;
    }

    private String rootIdOf(long entity) {
        PreservedData.Bare bare = notesOf(entity).bare;
        return bare == null
                ? ""
                : bare.inFile()
                        .path(TraitWriter.PREFAB_INSTANCE)
                        .path("localId")
                        .asText();
    }

    String nameOf(long entity) {
        return writer.name(new WorldEntity(storage, names, entity));
    }

    boolean isTransient(long entity) {
        return transients.contains(entity);
    }

    boolean isPersistent(long entity) {
        return storage.traits.has(entity, persistent);
    }

    PreservedData notesOf(long entity) {
        return PreservedData.of(storage, entity);
    }

    /** Its traits in their saved form, without its identity, its parent and its link to a prefab. */
    ObjectNode traitsOf(long entity) {
        return traitsOf(entity, names);
    }

    ObjectNode traitsOf(long entity, ReferenceNames spelling) {
        ObjectNode traits = writer.treeOfAll(new WorldEntity(storage, spelling, entity));
        ObjectNode keys = notesOf(entity).keys;
        if (keys != null) {
            // With the prefab missing, the root's overrides are all that is known of it.
            keys.path("overrides").path(rootIdOf(entity)).forEachEntry((trait, fields) -> {
                ObjectNode held = JsonTrees.objectIn(traits, trait);
                fields.forEachEntry(held::set);
            });
        }
        traits.remove(TraitWriter.PREFAB_INSTANCE);
        ((ObjectNode) traits.get(TraitWriter.ATTRIBUTES)).remove(List.of("guid", "parentId"));
        return traits;
    }

    SceneGraph graph() {
        if (graph == null) {
            graph = SceneGraph.of(new World(storage));
        }
        return graph;
    }
}
