package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetManifest;
import dev.diorama.internal.imported.ImportedSource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;

/** Works out, on the game thread, what changed files mean for the assets, loads and scenes of a running world. */
final class HotReload implements AutoCloseable {
    private final LiveProject live;
    private final SceneManager scenes;
    private final AssetManifest manifest;
    private final ScheduledExecutorService background =
            new ScheduledThreadPoolExecutor(1, ChangeWatcher::daemon, new ThreadPoolExecutor.DiscardPolicy());
    private final SceneSources sources;
    private final StaleScenes stale;
    private final ChangeWatcher watcher;
    private boolean closed;

    HotReload(LiveProject live) {
        this.live = live;
        this.scenes = live.scenes();
        this.manifest = scenes.assets().manifest();
        this.sources = new SceneSources(manifest);
        this.stale = new StaleScenes(live, sources, background);
        this.watcher = new ChangeWatcher(live.root(), background, paths -> scenes.post(() -> heard(paths)));
        background.execute(sources::survey);
    }

    private void heard(Set<String> paths) {
        paths.removeIf(path -> live.ownWrites.holds(path, live.root().resolve(path)));
        if (!paths.isEmpty() && !closed) {
            changed(paths);
        }
    }

    /**
     * Takes in a change ahead of the watcher.
     *
     * @return completes once no reload is under way, with why the world does not show the file, or empty
     */
    CompletableFuture<String> changedNow(String path) {
        live.wrote(live.root().resolve(path));
        changed(Set.of(path));
        return stale.settled().thenApply(nothing -> stale.obstacleTo(path));
    }

    private void changed(Set<String> paths) {
        live.editing().filesChanged(paths);
        ObjectNode event = JsonTrees.object();
        paths.forEach(event.putArray("paths")::add);
        live.publish("changed", event);
        Set<String> loaded = scenes.loadedScenes().stream().map(Scene::path).collect(Collectors.toSet());
        Set<String> documents = ImportedSource.of(manifest.source()).scenesReadFrom(paths);
        for (String path : paths) {
            String type = manifest.typeOf(path);
            if (type.equals("scene") || type.equals("prefab") || loaded.contains(path)) {
                documents.add(path);
            }
            reloadAsset(path);
        }
        if (!documents.isEmpty()) {
            stale.expect(() -> causesIn(loaded, documents));
            scenes.restartLoads();
            scenes.prefabs().reload();
        }
    }

    private void reloadAsset(String path) {
        // The cache has told the game's listener of each failure already.
        var unused = scenes.assets()
                .reload(path)
                .thenAccept(failed -> failed.forEach(
                        asset -> live.publish("problem", FindingJson.toJson(asset.problem(Place.of(path))))));
    }

    /** For each loaded scene, the changed files that it was read from or now would be. Runs in the background. */
    private Map<String, Set<String>> causesIn(Set<String> loaded, Set<String> changed) {
        sources.survey();
        Set<String> others = new TreeSet<>(changed);
        others.removeAll(loaded);
        Map<String, Set<String>> causes = new HashMap<>();
        for (String scene : loaded) {
            Set<String> own = new TreeSet<>(others.isEmpty() ? List.of() : sources.usedBy(scene));
            own.retainAll(others);
            if (changed.contains(scene)) {
                own.add(scene);
            }
            if (!own.isEmpty()) {
                causes.put(scene, own);
            }
        }
        return causes;
    }

    void arrived(Scene scene) {
        stale.arrived(scene);
    }

    void overwritten(String path) {
        stale.overwritten(path);
    }

    @Override
    public void close() {
        closed = true;
        watcher.close();
        stale.close();
        background.shutdownNow();
    }
}
