package dev.diorama.scene;

import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.Baseline;
import dev.diorama.internal.storage.rollback.History;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a manager adds to each checkpoint of its world. */
final class SceneCheckpoint implements History.Part {
    private final SceneList sceneList;
    private final Systems systems;
    private final Clock clock;
    private final Snapshots snapshots;
    private final List<SceneState> scenes = new ArrayList<>();
    private Origins origins;
    private double[] backlogs = {};
    private long fallbackClock;

    /** A ring forgets its checkpoints when a scene comes or goes, so each of these stays with its scene. */
    private static final class SceneState {
        final LoadedScene scene;
        Scene.State state;
        boolean isAsleep;
        boolean isPersistent;
        boolean isRemembered;
        List<SceneDocument.Aside> aside = List.of();

        @Nullable
        Baseline baseline;

        SceneState(LoadedScene scene) {
            this.scene = scene;
            this.state = scene.state;
        }

        void take() {
            state = scene.state;
            isAsleep = scene.owner().asleep;
            isPersistent = scene.persistent;
            isRemembered = scene.remembered;
            aside = scene.document.aside;
            baseline = scene.document.baseline;
        }

        void restore() {
            scene.state = state;
            scene.owner().asleep = isAsleep;
            scene.persistent = isPersistent;
            scene.remembered = isRemembered;
            scene.document.aside = aside;
            scene.document.baseline = baseline;
        }
    }

    SceneCheckpoint(SceneList sceneList, Systems systems, Clock clock, Snapshots snapshots) {
        this.sceneList = sceneList;
        this.systems = systems;
        this.clock = clock;
        this.snapshots = snapshots;
        origins = sceneList.origins.frozen();
        sceneList.all().forEach(scene -> scenes.add(new SceneState(scene)));
    }

    @Override
    public void prepare() {
        snapshots.beforeCapture().emit(sceneList.world);
    }

    @Override
    public void take() {
        for (int at = 0; at < scenes.size(); at++) {
            scenes.get(at).take();
        }
        origins = sceneList.origins.frozen();
        fallbackClock = clock.fallback;
        backlogs = backlogs.length == systems.groups.size() ? backlogs : new double[systems.groups.size()];
        for (int at = 0; at < backlogs.length; at++) {
            backlogs[at] = systems.groups.get(at).backlog;
        }
    }

    @Override
    public void restore() {
        for (int at = 0; at < scenes.size(); at++) {
            scenes.get(at).restore();
        }
        sceneList.origins.restore(origins);
        clock.fallback = fallbackClock;
        for (int at = 0; at < systems.groups.size(); at++) {
            systems.groups.get(at).backlog = at < backlogs.length ? backlogs[at] : 0;
        }
    }

    @Override
    public void restored() {
        snapshots.afterRestore().emit(sceneList.world);
    }
}
