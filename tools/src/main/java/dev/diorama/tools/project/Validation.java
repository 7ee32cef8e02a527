package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetPaths;
import dev.diorama.format.Breakage;
import dev.diorama.format.JsonTrees;
import dev.diorama.format.SceneFormat;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One run of the validator, over some files and the prefabs, bases and subscenes that they reach. */
final class Validation {
    private static final Comparator<Problem> BY_PLACE = Comparator.comparing(
            Problem::place,
            Comparator.comparing(Place::file).thenComparingInt(Place::line).thenComparingInt(Place::column));

    final ProjectFiles files;
    final Composition composition;

    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<String> checked = new LinkedHashSet<>();
    private final Deque<String> reached = new ArrayDeque<>();
    private final Map<String, String> pathsById = new HashMap<>();

    Validation(ProjectFiles files) {
        this.files = files;
        composition = new Composition(this);
    }

    void report(Problem problem) {
        problems.add(problem);
    }

    /** Has a file checked too, since one that is being checked cannot load without it. */
    void reach(String path) {
        if (!checked.contains(path)) {
            reached.add(path);
        }
    }

    Report paths(List<String> paths, Progress progress) {
        Map<String, Boolean> given = files.expand(paths, this::report);
        int done = 0;
        for (Map.Entry<String, Boolean> file : given.entrySet()) {
            progress.step(file.getKey(), done++, given.size());
            check(file.getKey(), file.getValue());
        }
        // A file on its own, outside any project's scenes folder, is no reason to scan the folder around it.
        boolean isProject = given.containsValue(false)
                || given.keySet().stream().anyMatch(path -> ("/" + path).contains("/scenes/"));
        return finish(given.keySet(), isProject);
    }

    Report tree(String path, JsonNode tree) {
        checked.add(path);
        guarded(path, () -> check(path, SceneFormat.requireEntities(path, tree)));
        return finish(Set.of(), false);
    }

    private void check(String path, boolean isNamed) {
        if (checked.add(path)) {
            guarded(path, () -> {
                ObjectNode tree = isNamed
                        ? SceneFormat.requireEntities(path, files.parse(path, this::report))
                        : files.readIfScene(path, this::report);
                if (tree == null) {
                    checked.remove(path);
                } else {
                    check(path, tree);
                }
            });
        }
    }

    private void check(String path, ObjectNode tree) {
        FileFindings findings = new FileFindings(path, this::report);
        String id = JsonTrees.string(tree.path("id"));
        String first = id.isEmpty() ? null : pathsById.putIfAbsent(id, path);
        if (first != null) {
            sharedId(id, first.compareTo(path) < 0 ? first : path, first.compareTo(path) < 0 ? path : first);
        }
        if (ProjectFiles.isPrefab(path, tree)) {
            new PrefabCheck(this, findings, files.migrations.prefab(path, tree).tree()).run();
        } else {
            new SceneCheck(this, findings, files.migrations.scene(path, tree).tree()).run();
        }
    }

    private Report finish(Set<String> given, boolean isProject) {
        while (!reached.isEmpty()) {
            check(reached.remove(), true);
        }
        if (isProject || files.isScanned()) {
            Set<String> inScope = new HashSet<>(given);
            inScope.addAll(checked);
            guarded(".", () -> {
                for (AssetIndex.Clash clash : files.index().clashes()) {
                    if (inScope.contains(holderOf(clash.keptPath())) || inScope.contains(holderOf(clash.otherPath()))) {
                        sharedId(clash.guid(), clash.keptPath(), clash.otherPath());
                    }
                }
            });
        }
        List<Problem> sorted = new ArrayList<>(problems);
        sorted.sort(BY_PLACE);
        return new Report(new ArrayList<>(checked), sorted);
    }

    private String holderOf(String path) {
        return files.exists(path + AssetPaths.SIDECAR) && !files.manifest.holdsOwnId(path)
                ? path + AssetPaths.SIDECAR
                : path;
    }

    private void sharedId(String id, String kept, String other) {
        String holder = holderOf(other);
        Place place = new Place(holder, 1, 1);
        try {
            place = JsonTrees.placeOf(holder, files.parse(holder, repeat -> {}), "id");
        } catch (ProblemException broken) {
            report(broken.problem());
        }
        report(Problem.error(
                "duplicate-id",
                place,
                holderOf(kept) + " and " + holder + " both have the id \"" + id + "\", which finds only the first."
                        + " Remove the id from the copy, and run diorama import."));
    }

    private void guarded(String path, Runnable work) {
        try {
            work.run();
        } catch (ProblemException refused) {
            report(refused.problem());
        } catch (OutOfMemoryError e) {
            report(Breakage.fullHeap(path));
        }
    }
}
