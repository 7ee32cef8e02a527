package dev.diorama.internal.loading;

import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.storage.Storage;

/** Makes a manager's stagings. */
public final class Stagings {
    private final ProjectContext project;
    private final SceneList sceneList;
    private final Background background;
    private boolean warmedUp;

    public Stagings(ProjectContext project, SceneList sceneList, Background background) {
        this.project = project;
        this.sceneList = sceneList;
        this.background = background;
    }

    /** One whose pages the live world can adopt. Its worker calls {@code checkpoint}, which throws to stop it. */
    Staging besideLive(Runnable checkpoint) {
        return new Staging(project, sceneList, background, sceneList.storage, checkpoint);
    }

    /** One whose entities are only looked at or copied, and never join the live world. */
    public Staging scratch() {
        return new Staging(project, sceneList, background, new Storage(project.traits(), problem -> {}), () -> {});
    }

    /** True once: for the load that is to run the first {@link SwapWarmup}. */
    boolean claimWarmup() {
        boolean first = !warmedUp;
        warmedUp = true;
        return first;
    }
}
