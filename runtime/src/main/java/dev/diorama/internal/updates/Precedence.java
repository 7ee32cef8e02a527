package dev.diorama.internal.updates;

import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.scene.LevelEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Where an update gives one scene a guid or a singleton that another scene of the save has, what was played stays. */
public final class Precedence {
    private Precedence() {}

    public static void giveToPlay(Staging staging) {
        List<StagedScene> all = staging.allStaged();
        if (!staging.plan.stream().allMatch(planned -> staging.updates.containsKey(planned.scene()))) {
            yieldWithNewScenes(staging, all);
        }
        staging.updates.replaceAll((scene, update) -> {
            StagedScene own = Objects.requireNonNull(staging.staged(scene));
            List<LevelEdit> edits = new ArrayList<>();
            update.edits().forEach(edit -> yieldIfTaken(edit, own, all, staging, edits));
            return new LevelUpdate(update.part(), update.file(), edits, update.awaited(), update.changesChain());
        });
    }

    /** A base or a subscene that has joined would otherwise keep its own copy of a player who has moved there. */
    private static void yieldWithNewScenes(Staging staging, List<StagedScene> all) {
        List<StagedScene> played = staging.updates.keySet().stream()
                .map(staging::staged)
                .filter(all::contains)
                .collect(Collectors.toList());
        for (StagedScene fresh : all) {
            if (!played.contains(fresh)) {
                Storage storage = fresh.storage();
                List<Guid> taken = new ArrayList<>();
                storage.forEach(entity -> taken.add(storage.guids.of(entity)));
                taken.removeIf(guid ->
                        played.stream().noneMatch(other -> other.storage().guids.find(guid) != 0));
                fresh.setAside(storage, taken);
            }
        }
    }

    private static void yieldIfTaken(
            LevelEdit edit, StagedScene own, List<StagedScene> all, Staging staging, List<LevelEdit> edits) {
        if (edit.kind() != LevelEdit.Kind.ADDED) {
            edits.add(edit);
            return;
        }
        Storage storage = own.storage();
        Guid guid = Guid.of(edit.entity());
        if (edit.part().isEmpty()
                && all.stream()
                        .anyMatch(other -> other != own && other.storage().guids.find(guid) != 0)) {
            own.setAside(storage, List.of(guid));
        }
        long entity = storage.guids.find(guid);
        List<String> lost = new ArrayList<>(entity == 0 ? List.of(edit.part()) : List.of());
        for (int index = 0; index < storage.registry.types().size(); index++) {
            int trait = index;
            String name = storage.registry.types().get(trait).name();
            if (storage.traits.isSingleton(trait)
                    && storage.traits.has(entity, trait)
                    && (edit.part().isEmpty() || edit.part().equals(name))
                    && staging.updates.keySet().stream()
                            .map(staging::staged)
                            .anyMatch(other -> other != null
                                    && other != own
                                    && other.storage().traits.singleton(trait) != 0)) {
                Overrides.remove(storage, entity, name);
                lost.add(name);
            }
        }
        if (!lost.contains(edit.part())) {
            edits.add(edit);
        }
        lost.forEach(
                part -> edits.add(new LevelEdit(LevelEdit.Kind.LOST, edit.scene(), edit.entity(), edit.name(), part)));
    }
}
