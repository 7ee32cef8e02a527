package dev.diorama.tools.editor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.internal.Facades;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.SceneHeader;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Keeps the editor in step with files that others change. What has unsaved edits stays, and so does what breaks or goes. */
final class FileChanges {
    private final Workspace workspace;
    private final OpenFiles files;
    private final Runnable refreshInstances;

    FileChanges(Workspace workspace, Runnable refreshInstances) {
        this.workspace = workspace;
        this.files = workspace.files;
        this.refreshInstances = refreshInstances;
    }

    /** Hears of changed paths, and gives whether a scene has moved to another. */
    boolean heard(Set<String> paths) {
        boolean namesScene = paths.stream().anyMatch(AssetPaths::isScene);
        boolean namesNewPrefab =
                paths.stream().anyMatch(path -> AssetPaths.isPrefab(path) && !files.prefabs.containsKey(path));
        // A rename may come as two changes, and a map's scene has another path than the map.
        Predicate<String> suspect =
                path -> paths.contains(path) || files.notices.containsKey(path) || files.disk.isImported(path);
        followPrefabs(suspect, namesNewPrefab);
        boolean hasMoved = followScenes(suspect);
        if (namesScene) {
            // It may be a base or a subscene that was missing.
            attempt(workspace::compose);
        }
        return hasMoved;
    }

    /** Looks at every file, since the watcher is late and does not tell of the game's own writes. */
    boolean lookAtAll() {
        followPrefabs(path -> true, false);
        return followScenes(path -> true);
    }

    void lookAtPrefabs() {
        followPrefabs(path -> !files.notices.containsKey(path), false);
    }

    private void followPrefabs(Predicate<String> suspect, boolean anyIsNew) {
        Map<String, byte[]> before = files.prefabs;
        before.forEach((path, held) -> {
            if (suspect.test(path)) {
                followPrefab(path, held);
            }
        });
        if (anyIsNew || before != files.prefabs) {
            workspace.scenes.assets().manifest().refresh();
            attempt(refreshInstances);
        }
    }

    private void followPrefab(String path, byte[] held) {
        files.notices.remove(path);
        try {
            String hash = files.disk.hashOf(path);
            if (hash.equals(Disk.ABSENT)) {
                followGonePrefab(path);
            } else if (!hash.equals(Disk.hash(held))) {
                files.holdPrefab(path, files.disk.read(path));
                new PrefabLibrary(Facades.inside(workspace.scenes), new LoadFindings()).check(path);
            }
        } catch (ProblemException broken) {
            files.holdPrefab(path, held);
            if (isMentioned(String.valueOf(SceneHeader.guidAt(files, path)), path)) {
                files.notices.put(path, broken.problem());
            } else {
                files.holdPrefab(path, null);
            }
        }
    }

    private void followGonePrefab(String path) {
        String moved = files.movedTo(path);
        if (moved == null) {
            throw gone(
                    path,
                    "has been deleted, and a game would miss its instances. To write it again, open it from one and save.");
        }
        byte[] held = Objects.requireNonNull(files.prefabs.get(path));
        files.holdPrefab(path, null);
        files.holdPrefab(moved, held);
        followPrefab(moved, held);
        files.scenes().stream().filter(stage -> stage.prefab.equals(path)).forEach(stage -> stage.prefab = moved);
    }

    private boolean followScenes(Predicate<String> suspect) {
        boolean hasMoved = false;
        for (OpenScene scene : files.scenes()) {
            String path = scene.path;
            if (!scene.isStage() && suspect.test(path)) {
                try {
                    followScene(scene);
                } catch (ProblemException broken) {
                    files.notices.put(scene.path, broken.problem());
                }
            }
            hasMoved |= !path.equals(scene.path);
        }
        return hasMoved;
    }

    private void followScene(OpenScene scene) {
        String hash = files.disk.hashOf(scene.path);
        if (hash.equals(scene.diskHash)) {
            files.notices.remove(scene.path);
        } else if (hash.equals(Disk.ABSENT)) {
            followGoneScene(scene);
        } else if (files.isDirty(scene) || scene.untitled) {
            workspace.tryOut(scene.path, files.disk.read(scene.path));
            files.notices.put(
                    scene.path,
                    Problem.warning(
                            "changed-on-disk",
                            Place.of(scene.path),
                            "The file has changed on disk, and the scene has unsaved edits."));
        } else {
            workspace.reread(scene);
        }
    }

    private void followGoneScene(OpenScene scene) {
        String moved = files.movedTo(scene.path);
        if (moved == null) {
            throw gone(
                    scene.path, "has been deleted. The editor keeps what it had, and saving an edit writes it again.");
        }
        if (files.at(moved) != null || isMentioned(scene.path, scene.path)) {
            throw gone(
                    scene.path,
                    "has moved to " + moved + ". Take the old path off its host's subscenes, and add the new.");
        }
        boolean wasInWorld = scene.isInWorld;
        if (wasInWorld) {
            workspace.shelve(workspace.scenes.scene(scene.path));
        }
        files.move(scene, moved);
        workspace.scenes.assets().manifest().refresh();
        if (wasInWorld) {
            workspace.compose();
        }
        followScene(scene);
    }

    private static ProblemException gone(String path, String what) {
        return new ProblemException("missing-file", Place.of(path), "The file " + what);
    }

    /** Whether an id or a path stands in any other file that is open. */
    private boolean isMentioned(String text, String ownPath) {
        Map<String, byte[]> others = new HashMap<>(files.prefabs);
        files.scenes().forEach(scene -> others.put(scene.path, workspace.content(scene)));
        others.remove(ownPath);
        return others.values().stream().anyMatch(content -> new String(content, UTF_8).contains('"' + text + '"'));
    }

    /** For work that may meet a broken file which the editor has no copy of. */
    private void attempt(Runnable work) {
        try {
            work.run();
            files.notices.keySet().removeIf(path -> files.at(path) == null && !files.prefabs.containsKey(path));
        } catch (ProblemException broken) {
            files.notices.put(broken.problem().place().file(), broken.problem());
        }
    }
}
