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
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
        List<String> keys = List.of();
        boolean isRemoved;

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
    /** Each cell under its address and its {@link SceneName#key}. */
    private final Map<String, Set<Tracked>> byName = new HashMap<>();

    private int removed;
    private boolean updating;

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
        for (Tracked earlier : cellsOf(tracked.scene, cell.scene())) {
            tracked.loading = earlier.loading;
            tracked.unloading = earlier.unloading;
            forget(earlier);
        }
        if (removed > cells.size() / 2 && !updating) {
            dropRemoved();
        }
        cells.add(tracked);
        index(tracked);
    }

    private void index(Tracked tracked) {
        tracked.keys.forEach(key -> unindex(tracked, key));
        tracked.keys = List.of(tracked.scene.key(), tracked.cell.scene());
        tracked.keys.forEach(key ->
                byName.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(tracked));
    }

    private void unindex(Tracked tracked, String key) {
        byName.computeIfPresent(key, (unused, all) -> all.remove(tracked) && all.isEmpty() ? null : all);
    }

    private Set<Tracked> cellsOf(SceneName name, String address) {
        Set<Tracked> found = new LinkedHashSet<>(byName.getOrDefault(address, Set.of()));
        found.addAll(byName.getOrDefault(name.key(), Set.of()));
        found.removeIf(tracked -> !tracked.scene.isSameAs(name));
        return found;
    }

    /** It stays in the list for now, so that taking many away one by one is linear. */
    private void forget(Tracked tracked) {
        tracked.keys.forEach(key -> unindex(tracked, key));
        tracked.isRemoved = true;
        removed++;
    }

    private void dropRemoved() {
        cells.removeIf(tracked -> tracked.isRemoved);
        removed = 0;
    }

    /** Takes a cell away, and unloads it. */
    public void unregister(String scene) {
        cellsOf(new SceneName(project, sceneList, scene), scene).forEach(this::remove);
    }

    /** Takes every cell away, and unloads them. */
    public void clear() {
        List.copyOf(cells).forEach(this::remove);
    }

    private void remove(Tracked tracked) {
        if (!tracked.isRemoved) {
            forget(tracked);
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
        cells.stream()
                .filter(tracked -> !tracked.isRemoved && isAwake(tracked.scene.find()))
                .forEach(tracked -> resident.add(tracked.cell));
        return resident;
    }

    private static boolean isAwake(@Nullable LoadedScene scene) {
        return scene != null && scene.state != Scene.State.SLEEPING;
    }

    void update(float seconds) {
        if (removed > 0) {
            dropRemoved();
        }
        StreamingRules current = rules;
        if (current == null || cells.isEmpty()) {
            return;
        }
        if (sceneList.world.has(focusEntity(), Transform.class)) {
            sceneList.graph.worldPosition(focusEntity, focus);
            hasFocus = true;
        }
        updating = true;
        try {
            for (int at = 0; hasFocus && at < cells.size(); at++) {
                reconcile(cells.get(at), current, seconds);
            }
        } finally {
            updating = false;
        }
    }

    private void reconcile(Tracked tracked, StreamingRules current, float seconds) {
        noteOutcome(tracked, seconds);
        if (tracked.unloading != null || tracked.isRemoved) {
            return;
        }
        LoadedScene scene = tracked.scene.find();
        if (scene != null && !tracked.keys.get(0).equals(tracked.scene.key())) {
            index(tracked);
        }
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
