package dev.diorama.internal.saving;

import dev.diorama.internal.loading.ChainStager;
import dev.diorama.internal.loading.Staging;
import dev.diorama.internal.loading.Stagings;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Memories;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.scene.Scene;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a save the bases and subscenes that its scenes' files name today. Those that it has no more leave as at a door. */
final class Rechaining {
    private final SnapshotFile save;
    private final Staging staging;
    private final Stagings stagings;
    private final Origins origins;
    private final List<SnapshotFile.Part> parts;

    Rechaining(SnapshotFile save, Staging staging, Stagings stagings, Origins origins) {
        this.save = save;
        this.staging = staging;
        this.stagings = stagings;
        this.origins = origins;
        this.parts = new ArrayList<>(save.parts());
    }

    void run() {
        Map<LoadedScene, Staging.PlannedScene> saved = new LinkedHashMap<>();
        staging.plan.stream()
                .filter(planned -> planned.role() != null)
                .forEach(planned -> saved.put(planned.scene(), planned));
        staging.plan.removeIf(planned -> planned.role() != null);
        Memories memories = new Memories();
        parts.stream().filter(SnapshotParts::isRemembered).forEach(memories::put);
        new ChainStager(staging.project, stagings, List.copyOf(saved.keySet()), memories, origins)
                .stageAgain(staging, saved.values());

        Map<LoadedScene, Scene.State> states = new HashMap<>();
        staging.plan.replaceAll(planned -> {
            if (planned.role() == null) {
                return planned;
            }
            Staging.PlannedScene before = saved.get(planned.scene());
            Scene.State state =
                    before != null ? before.state() : states.getOrDefault(planned.host(), Scene.State.ACTIVE);
            states.put(planned.scene(), state);
            return new Staging.PlannedScene(planned.scene(), planned.role(), planned.host(), planned.locked(), state);
        });
        Set<String> loaded = states.keySet().stream().map(LoadedScene::guid).collect(Collectors.toSet());
        parts.removeIf(part -> SnapshotParts.isRemembered(part) && loaded.contains(part.text("guid")));

        Set<LoadedScene> remembering = new HashSet<>();
        saved.forEach((scene, planned) -> {
            if (scene.remembered || remembering.contains(planned.host())) {
                remembering.add(scene);
            }
            if (!states.containsKey(scene)) {
                leave(scene, remembering.contains(scene));
            }
        });
        staging.snapshot = new SnapshotFile(save.file(), save.header(), parts);
    }

    private void leave(LoadedScene scene, boolean remembers) {
        ScratchScene staged = ScratchScene.in(staging, scene);
        Set<Long> going = staged.uncarried();
        if (remembers) {
            parts.add(staged.remember(
                    Objects.requireNonNull(staging.parts.get(scene)), going, staging.project.migrations()));
        }
        staged.leaveOut(going);
        if (staged.storage().size() > 0) {
            staging.plan.add(0, new Staging.PlannedScene(scene, null, null, false, Scene.State.UNLOADED));
        }
    }
}
