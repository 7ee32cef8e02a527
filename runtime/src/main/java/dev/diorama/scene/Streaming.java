package dev.diorama.scene;

import dev.diorama.core.Transform;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.internal.loading.Loads;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.scenes.SceneName;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Loads and unloads cells around a focus, once it has rules and a focus. A cell that was registered while a primary
 * scene was loaded streams only while that scene is. A cell that fails to load is reported and tried again, ever less
 * often.
 */
public final class Streaming {
    private static final float FIRST_RETRY_SECONDS = 0.5f;
    private static final float LONGEST_RETRY_SECONDS = 16;

    private static final class Tracked {
        final Cell cell;
        final SceneName scene;
        /** The guid of the level that the cell is part of; empty for any. */
        final String level;

        @Nullable
        CompletableFuture<LoadResult> loading;

        @Nullable
        CompletableFuture<Void> unloading;

        float retryDelay = FIRST_RETRY_SECONDS;
        float untilRetry;

        Tracked(Cell cell, SceneName scene, String level) {
            this.scene = scene;
            this.cell = cell;
            this.level = level;
        }
    }

    private final ProjectContext project;
    private final SceneList sceneList;
    private final Loads loads;
    private final List<Tracked> cells = new ArrayList<>();
    private final Vector3f focus = new Vector3f();
    private @Nullable StreamingRules rules;
    private long focusEntity = World.NONE;
    private String focusGuid = "";
    private boolean hasFocus;

    Streaming(ProjectContext project, SceneList sceneList, Loads loads) {
        this.project = project;
        this.sceneList = sceneList;
        this.loads = loads;
    }

    /** Sets the radii and the policy. */
    public void configure(StreamingRules newRules) {
        rules = newRules;
    }

    /** Adds a cell, or replaces the one for the same scene. */
    public void register(Cell cell) {
        LoadedScene primary = sceneList.primary();
        Tracked tracked = new Tracked(
                cell, new SceneName(project, sceneList, cell.scene()), primary == null ? "" : primary.guid());
        for (int at = 0; at < cells.size(); at++) {
            if (cells.get(at).scene.isSameAs(tracked.scene)) {
                tracked.loading = cells.get(at).loading;
                tracked.unloading = cells.set(at, tracked).unloading;
                return;
            }
        }
        cells.add(tracked);
    }

    /** Takes a cell away, and unloads it. */
    public void unregister(String scene) {
        SceneName name = new SceneName(project, sceneList, scene);
        remove(tracked -> tracked.scene.isSameAs(name));
    }

    /** Takes every cell away, and unloads them. */
    public void clear() {
        remove(tracked -> true);
    }

    private void remove(Predicate<Tracked> test) {
        List<Tracked> going = cells.stream().filter(test).collect(Collectors.toList());
        cells.removeAll(new HashSet<>(going));
        for (Tracked tracked : going) {
            var unused = loads.unload(tracked.scene.address(), () -> true);
        }
    }

    /** Streams around a point. */
    public void setFocus(float x, float y) {
        focusEntity = World.NONE;
        focusGuid = "";
        focus.set(x, y, y);
        hasFocus = true;
    }

    /** Streams around an entity's world position. It is followed by guid, so also after a save is loaded. */
    public void setFocusEntity(long entity) {
        focusGuid = sceneList.world.guid(entity);
        focusEntity = entity;
    }

    /** The entity that is followed, or {@link World#NONE}. */
    public long focusEntity() {
        if (!focusGuid.isEmpty() && !sceneList.world.isAlive(focusEntity)) {
            focusEntity = sceneList.world.findByGuid(focusGuid);
        }
        return focusEntity;
    }

    /** The cells that are in the world and awake. */
    public List<Cell> residentCells() {
        List<Cell> resident = new ArrayList<>();
        cells.stream().filter(tracked -> isAwake(tracked.scene.find())).forEach(tracked -> resident.add(tracked.cell));
        return resident;
    }

    private static boolean isAwake(@Nullable LoadedScene scene) {
        return scene != null && scene.state != Scene.State.SLEEPING;
    }

    void update(float seconds) {
        StreamingRules current = rules;
        if (current == null || cells.isEmpty()) {
            return;
        }
        if (sceneList.world.has(focusEntity(), Transform.class)) {
            sceneList.graph.worldPosition(focusEntity, focus);
            hasFocus = true;
        }
        for (int at = 0; hasFocus && at < cells.size(); at++) {
            reconcile(cells.get(at), current, seconds);
        }
    }

    private void reconcile(Tracked tracked, StreamingRules current, float seconds) {
        noteOutcome(tracked, seconds);
        if (tracked.unloading != null) {
            return;
        }
        LoadedScene scene = tracked.scene.find();
        boolean inRange = tracked.loading != null || isAwake(scene);
        boolean inLevel = tracked.level.isEmpty() || sceneList.find(tracked.level) != null;
        float focusY = current.plane() == StreamingRules.Plane.XY ? focus.y : focus.z;
        if (inLevel && current.wants(tracked.cell, focus.x, focusY, inRange)) {
            if (scene != null) {
                scene.wake();
            } else if (tracked.loading == null && tracked.untilRetry <= 0) {
                tracked.loading = request(tracked);
            }
        } else if (tracked.loading != null) {
            tracked.loading.cancel(false);
        } else if (scene != null && scene.role == Scene.Role.ADDITIVE) {
            if (current.policy() == StreamingRules.Policy.SLEEP) {
                scene.sleep();
            } else if (tracked.untilRetry <= 0) {
                tracked.unloading = loads.unload(scene.guid(), () -> true);
            }
        }
    }

    private CompletableFuture<LoadResult> request(Tracked tracked) {
        return loads.additive(tracked.scene.address(), new LoadSettings().with(options -> {
                    options.streamed = true;
                    options.sceneGuid = tracked.scene.guid();
                    options.remembered = tracked.cell.remembersChanges();
                }));
    }

    private static void noteOutcome(Tracked tracked, float seconds) {
        tracked.untilRetry = Math.max(0, tracked.untilRetry - seconds);
        if (tracked.unloading != null && tracked.unloading.isDone()) {
            backOffIfFailed(tracked, tracked.unloading);
            tracked.unloading = null;
        }
        if (tracked.loading != null && tracked.loading.isDone()) {
            backOffIfFailed(tracked, tracked.loading);
            tracked.loading = null;
        }
    }

    private static void backOffIfFailed(Tracked tracked, CompletableFuture<?> work) {
        boolean failed = work.isCompletedExceptionally() && !work.isCancelled();
        tracked.untilRetry = failed ? tracked.retryDelay : 0;
        tracked.retryDelay = failed ? Math.min(2 * tracked.retryDelay, LONGEST_RETRY_SECONDS) : FIRST_RETRY_SECONDS;
    }
}
