package dev.diorama.scene;

import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.Clock;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.scenes.Stopwatch;
import dev.diorama.profile.Profile;
import dev.diorama.world.Subscription;
import java.util.ArrayList;
import java.util.List;

/** A game's systems, in groups that run in the order that they were first named. */
public final class Systems {
    final List<SystemGroup> groups = new ArrayList<>();

    private final ProjectContext project;
    private final SceneList sceneList;
    private final Clock clock;
    private final List<Stopwatch> stopwatches = new ArrayList<>();
    private boolean paused;

    Systems(ProjectContext project, SceneList sceneList, Clock clock) {
        this.project = project;
        this.sceneList = sceneList;
        this.clock = clock;
    }

    /** The group of this name, made after the others if it is new. */
    public SystemGroup group(String name) {
        for (SystemGroup group : groups) {
            if (group.name.equals(name)) {
                return group;
            }
        }
        SystemGroup group = new SystemGroup(project, sceneList, name, stopwatches);
        groups.add(group);
        return group;
    }

    /** Adds a system to the group {@code "update"}. */
    public Subscription add(GameSystem system) {
        return group("update").add(system);
    }

    /** The same, with a name for a {@link #profile}. */
    public Subscription add(String name, GameSystem system) {
        return group("update").add(name, system);
    }

    /** Starts timing each system. While no profile is open, nothing is timed. */
    public Profile profile() {
        return new Stopwatch(sceneList.storage, stopwatches);
    }

    /** Whether game time stands still. */
    public boolean isPaused() {
        return paused;
    }

    /** Stops or starts game time, and every group that does not run while paused, from the next frame. */
    public void setPaused(boolean pause) {
        paused = pause;
    }

    void run(float realSeconds) {
        boolean pausedThisFrame = paused;
        float gameSeconds = clock.tick(realSeconds, pausedThisFrame);
        for (int at = 0; at < groups.size(); at++) {
            groups.get(at).run(realSeconds, gameSeconds, pausedThisFrame);
        }
        for (int at = 0; at < stopwatches.size(); at++) {
            stopwatches.get(at).endFrame();
        }
    }
}
