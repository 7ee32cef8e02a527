package dev.diorama.internal.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.snapshot.PlayDetails;
import dev.diorama.scene.LevelEdit;
import dev.diorama.trait.TraitRegistry;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the members and traits that a saved scene's instances have gained from their prefabs. */
public final class PrefabAdditions {
    private PrefabAdditions() {}

    /** {@code details} are those that the scene was saved with, and {@code known} the edits that are listed already. */
    public static List<LevelEdit> in(StagedScene scene, String name, JsonNode details, List<LevelEdit> known) {
        JsonNode shapes = details.path(PlayDetails.MEMBERS);
        if (scene.prefabs().stream()
                .allMatch(prefab -> !shapes.has(prefab.guid())
                        || shapes.get(prefab.guid()).equals(PlayDetails.shapeOf(prefab, scene.storage().registry)))) {
            return List.of();
        }
        Set<String> listed = known.stream()
                .filter(edit ->
                        edit.kind() == LevelEdit.Kind.ADDED && edit.part().isEmpty())
                .map(LevelEdit::entity)
                .collect(Collectors.toSet());
        SceneVersion loaded = new SceneVersion(scene);
        EditLog log = new EditLog(name);
        for (long entity : loaded.entities) {
            CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(loaded.storage, entity);
            if (instance != null
                    && shapes.has(instance.compiled().guid())
                    && !listed.contains(loaded.guidOf(entity).toString())) {
                add(loaded, entity, instance, shapes.get(instance.compiled().guid()), log);
            }
        }
        return log.list();
    }

    private static void add(
            SceneVersion loaded, long entity, CompiledPrefab.Instance instance, JsonNode shape, EditLog log) {
        int member = instance.indexOf(entity);
        JsonNode had =
                shape.path(instance.compiled().members().get(member).place().key());
        if (had.isMissingNode()) {
            log.add(LevelEdit.Kind.ADDED, EditLog.Subject.of(loaded, entity), "");
            return;
        }
        TraitRegistry registry = loaded.storage.registry;
        BitSet old = new BitSet();
        // An override shows that the instance had the trait on its own.
        Stream.concat(
                        had.valueStream().map(JsonNode::asText),
                        loaded.notesOf(entity).marks.stream().map(PreservedData.Mark::trait))
                .mapToInt(registry::indexOf)
                .filter(trait -> trait >= 0)
                .forEach(old::set);
        for (int trait = old.nextClearBit(0); trait < registry.types().size(); trait = old.nextClearBit(trait + 1)) {
            if (instance.compiled().batch().row(trait, member) >= 0 && loaded.storage.traits.has(entity, trait)) {
                log.add(
                        LevelEdit.Kind.ADDED,
                        EditLog.Subject.of(loaded, entity),
                        registry.types().get(trait).name());
            }
        }
    }
}
