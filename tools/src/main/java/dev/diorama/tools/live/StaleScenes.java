package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.LoadSettings;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.LoadResult;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The loaded scenes that are behind their files, which it reloads on the game thread as soon as nothing stands in the
 * way. A scene reloads through its <i>unit</i>: the primary for the whole chain, or an additive scene for itself and its
 * subscenes. One unit reloads at a time.
 */
final class StaleScenes {
    private static final long RETRY_MILLIS = 100;

    private final LiveProject live;
    private final SceneManager scenes;
    private final SceneSources sources;
    private final ScheduledExecutorService background;
    /** The changed files behind each stale scene. Scenes go by path, since restoring a snapshot makes new objects. */
    private final Map<String, Set<String>> causes = new TreeMap<>();
    /** Why a unit is waiting. It is asked again and again. */
    private final Map<String, String> held = new HashMap<>();
    /** Why a unit failed. It waits for the next change. */
    private final Map<String, String> failed = new HashMap<>();

    private CompletableFuture<Void> settled = CompletableFuture.completedFuture(null);
    private @Nullable CompletableFuture<LoadResult> load;
    private int backgroundJobs;
    private boolean retryIsDue;
    private boolean closed;

    StaleScenes(LiveProject live, SceneSources sources, ScheduledExecutorService background) {
        this.live = live;
        this.scenes = live.scenes();
        this.sources = sources;
        this.background = background;
    }

    /** Files have changed, and {@code findCauses} will say in the background which scenes that makes stale. */
    void expect(Supplier<Map<String, Set<String>>> findCauses) {
        if (settled.isDone()) {
            settled = new CompletableFuture<>();
        }
        inBackground(findCauses, found -> {
            failed.clear();
            found.forEach((scene, files) ->
                    causes.computeIfAbsent(scene, key -> new TreeSet<>()).addAll(files));
        });
        cancelLoad();
    }

    CompletableFuture<Void> settled() {
        return settled;
    }

    /** Why the world does not show a changed file; empty if it does, or has no use for it. */
    String obstacleTo(String file) {
        for (Scene scene : staleScenes()) {
            String unit = unitOf(scene).path();
            if (causes.getOrDefault(scene.path(), Set.of()).contains(file)) {
                return failed.getOrDefault(unit, held.getOrDefault(unit, ""));
            }
        }
        return "";
    }

    void arrived(Scene scene) {
        if (!scene.wasRestored()) {
            causes.remove(scene.path());
        }
    }

    /** The world has been saved over a file, so a change that was waiting there is no more. */
    void overwritten(String file) {
        causes.computeIfPresent(file, (scene, files) -> files.remove(file) && files.isEmpty() ? null : files);
    }

    private void advance() {
        if (closed || backgroundJobs > 0 || load != null) {
            return;
        }
        causes.keySet().removeIf(scene -> !scenes.isLoaded(scene));
        List<Scene> units = staleScenes().stream().map(this::unitOf).distinct().toList();
        held.keySet().retainAll(units.stream().map(Scene::path).toList());
        for (Scene unit : units) {
            if (!failed.containsKey(unit.path()) && mayReload(unit)) {
                checkThenReload(unit);
                return;
            }
        }
        if (!held.isEmpty()) {
            retrySoon();
        }
        settled.complete(null);
    }

    private boolean mayReload(Scene unit) {
        String reason = editorsObjection(unit);
        // A reload would cancel the level change that the game has under way.
        if (reason == null && (scenes.isLoading() || scenes.overlay().isTransitioning())) {
            reason = "The game is loading a scene.";
        }
        if (reason == null) {
            held.remove(unit.path());
        } else if (!reason.equals(held.put(unit.path(), reason))) {
            live.publish("held", eventOf(unit).put("reason", reason));
        }
        return reason == null;
    }

    private @Nullable String editorsObjection(Scene unit) {
        if (live.editing().playState() != Editing.PlayState.STOPPED) {
            return "The editor is playing.";
        }
        // A base counts even where it would be kept, since the new file may no longer name it.
        Set<String> unsaved = live.editing().unsavedScenes();
        return pathsIn(unit).stream()
                .filter(unsaved::contains)
                .findFirst()
                .map(scene -> scene + " has unsaved edits.")
                .orElse(null);
    }

    private void checkThenReload(Scene unit) {
        Set<String> members = pathsIn(unit);
        inBackground(
                () -> {
                    List<Problem> broken = new ArrayList<>();
                    sources.check(unit.path(), members, broken::add);
                    return broken;
                },
                broken -> {
                    boolean isStillWanted = backgroundJobs == 0
                            && staleScenes().stream().map(this::unitOf).anyMatch(unit::equals);
                    if (isStillWanted && !broken.isEmpty()) {
                        broken.forEach(problem -> fail(unit, problem));
                    } else if (isStillWanted && mayReload(unit)) {
                        reload(unit);
                    }
                });
    }

    private void reload(Scene unit) {
        Set<String> members = pathsIn(unit);
        LoadOptions options = LoadSettings.set(LoadOptions.defaults(), rules -> {
                    rules.rereadsPersistent = true;
                    rules.keepsAdditive = true;
                })
                .forceReloadBases(causes.keySet().toArray(String[]::new))
                // This is the last call before the swap, and an edit may have been made during the load.
                .onMissingAssets(missing -> {
                    if (editorsObjection(unit) != null) {
                        cancelLoad();
                    }
                });
        CompletableFuture<LoadResult> started = unit.role() == Scene.Role.ADDITIVE
                ? scenes.reloadAdditive(unit, options)
                : scenes.load(unit.path(), options);
        load = started;
        var unused = started.whenComplete((result, failure) -> {
            load = null;
            if (result != null) {
                causes.keySet().removeAll(members);
                result.warnings().forEach(warning -> live.publish("problem", FindingJson.toJson(warning)));
                live.publish("reloaded", eventOf(unit));
            } else if (!started.isCancelled()) {
                fail(unit, problemOf(failure));
            }
            retrySoon();
            scenes.post(this::advance);
        });
    }

    private void fail(Scene unit, Problem problem) {
        failed.put(unit.path(), problem.toString());
        live.report(problem);
    }

    private static Problem problemOf(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        return cause instanceof ProblemException refusal
                ? refusal.problem()
                : Problem.error("load-failed", Place.NOWHERE, "A hot reload threw " + cause);
    }

    private <T> void inBackground(Supplier<T> work, Consumer<T> onGameThread) {
        backgroundJobs++;
        var unused = CompletableFuture.supplyAsync(work, background)
                .whenComplete((result, failure) -> scenes.post(() -> {
                    backgroundJobs--;
                    if (failure != null) {
                        staleScenes().forEach(scene -> failed.put(unitOf(scene).path(), failure.toString()));
                        live.report(problemOf(failure));
                    } else if (!closed) {
                        onGameThread.accept(result);
                    }
                    advance();
                }));
    }

    private void retrySoon() {
        if (!retryIsDue) {
            retryIsDue = true;
            Runnable retry = () -> {
                retryIsDue = false;
                advance();
            };
            var unused = background.schedule(() -> scenes.post(retry), RETRY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private List<Scene> staleScenes() {
        return scenes.loadedScenes().stream()
                .filter(scene -> causes.containsKey(scene.path()))
                .toList();
    }

    private Scene unitOf(Scene scene) {
        Scene host = scene.host();
        if (host != null) {
            return unitOf(host);
        }
        return scene.role() == Scene.Role.BASE ? Objects.requireNonNull(scenes.primary()) : scene;
    }

    private Set<String> pathsIn(Scene unit) {
        return scenes.loadedScenes().stream()
                .filter(scene -> unitOf(scene).equals(unit))
                .map(Scene::path)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static ObjectNode eventOf(Scene unit) {
        return JsonTrees.object().put("path", unit.path());
    }

    private void cancelLoad() {
        if (load != null) {
            load.cancel(false);
        }
    }

    void close() {
        closed = true;
        cancelLoad();
        settled.cancel(false);
    }
}
