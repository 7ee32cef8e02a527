package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIndex;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.format.SubsceneGraph;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonErrors;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One run of the validator, over some files and the prefabs, bases and subscenes that they reach. Each is checked against
 * the schema and the project, and then loaded.
 */
final class Validation {
    private static final Comparator<Problem> BY_PLACE = Comparator.comparing(
            Problem::place,
            Comparator.comparing(Place::file).thenComparingInt(Place::line).thenComparingInt(Place::column));

    /** A load goes on past any finding. Only these leave the world as the file's author meant it. */
    private static final Set<String> HARMLESS = Set.of(
            "unknown-key",
            "unknown-trait",
            "unknown-field",
            "missing-required-trait",
            "persistent-child",
            "missing-image",
            "missing-version");

    private final ProjectFiles files;
    private final ProjectGuids guids;
    private final ScratchLoads loads;
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final List<Problem> refusals = new ArrayList<>();
    private final Set<String> checked = new LinkedHashSet<>();
    private final Deque<String> reached = new ArrayDeque<>();
    private final Map<String, String> pathsById = new HashMap<>();
    private final Map<String, SubsceneGraph.Header> headers = new HashMap<>();

    Validation(ProjectFiles files) {
        this.files = files;
        guids = new ProjectGuids(files);
        loads = new ScratchLoads(files);
    }

    Report paths(List<String> paths, Progress progress) {
        Map<String, Boolean> given = files.expand(paths, problems::add);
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

    Report file(String path) {
        check(path, true);
        return finish(Set.of(), false);
    }

    private void check(String path, boolean isNamed) {
        if (checked.add(path)) {
            guarded(path, () -> {
                ObjectNode tree = isNamed
                        ? SceneFormat.requireEntities(path, files.parse(path, problems::add))
                        : files.readIfScene(path, problems::add);
                if (tree == null) {
                    checked.remove(path);
                } else {
                    check(path, tree);
                }
            });
        }
    }

    private void check(String path, ObjectNode tree) {

        String id = JsonTrees.string(tree.path("id"));
        String first = id.isEmpty() ? null : pathsById.putIfAbsent(id, path);
        if (first != null) {
            sharedId(id, first.compareTo(path) < 0 ? first : path, first.compareTo(path) < 0 ? path : first);
        }
        SchemaCheck check = new SchemaCheck(files, guids, new FileFindings(path, problems::add));
        boolean isPrefab = ProjectFiles.isPrefab(path, tree);
        if (isPrefab) {
            check.prefab(files.prefabs.migratePrefab(path, tree).tree());
        } else {
            check.scene(files.prefabs.migrateScene(path, tree).tree());
            reachBaseAndSubscenes(path, tree);
            if (files.source.originOf(path) != null) {
                new MapCheck(files, new FileFindings(path, problems::add)).run(tree);
            }
        }
        if (load(path, isPrefab)) {
            reached.addAll(check.prefabPaths);
        }
    }

    /** False if the file expands past a limit, when its prefabs may each take minutes to load. */
    private boolean load(String path, boolean isPrefab) {
        try {
            if (isPrefab) {
                loads.prefab(path);
            } else {
                loads.scene(path);
            }
        } catch (IOException failure) {
            throw Json.broken(path, failure);
        } catch (ProblemException refused) {
            refusals.add(refused.problem());
            return !refused.problem().code().equals("limit-exceeded");
        }
        return true;
    }

    /** Subscenes that a load leaves closed count too, since a game may open them. */
    private void reachBaseAndSubscenes(String path, JsonNode scene) {
        String base = JsonTrees.string(scene.path("baseScene"));
        AssetEntry file = base.isEmpty() ? null : files.index().find(base);
        if (file != null && file.type().equals("scene")) {
            reached.add(file.path());
        }
        SubsceneGraph.walk(
                path,
                headerOf(path, scene),
                true,
                this::header,
                found -> problems.add(Problem.error(found.code(), found.place(), found.message())));
    }

    private SubsceneGraph.Header header(String path) throws IOException {
        // A missing or escaping file is the walk's to report, and a broken one is reported as itself.
        files.source.open(path).close();
        reached.add(path);
        return headers.computeIfAbsent(path, unread -> {
            try {
                return headerOf(path, files.parse(path, repeat -> {}));
            } catch (ProblemException reportedWhenChecked) {
                return headerOf(path, JsonTrees.object());
            }
        });
    }

    private static SubsceneGraph.Header headerOf(String path, JsonNode scene) {
        String id = JsonTrees.string(scene.path("id"));
        return new SubsceneGraph.Header(id.isEmpty() ? Guids.forScene(path) : id, scene.get("subscenes"));
    }

    /** Adds what the loads found and the other checks have not said already, at the same place. */
    private void addLoadFindings() {
        Set<List<Object>> said = new HashSet<>();
        problems.stream()
                .map(files.source::traceBack)
                .forEach(problem -> said.add(topic(problem.code(), problem.place())));
        Map<String, ExactPlaces> places = new HashMap<>();
        // With no schema of the game's, every one of its traits would be unknown. And the schema check has named each
        // retired value
        // itself, where a load names the item around it.
        Stream<Problem> found = loads.findings(guids::has).stream()
                .filter(problem -> !Set.of("unknown-trait", "retired-value").contains(problem.code()));
        Stream.concat(refusals.stream(), found).forEach(problem -> {
            Place place = places.computeIfAbsent(problem.place().file(), this::placesIn)
                    .of(problem);
            if (!said.contains(topic(problem.code(), place))) {
                problems.add(judged(problem, place));
            }
        });
    }

    static Problem judged(Problem found, Place place) {
        return HARMLESS.contains(found.code())
                ? Problem.warning(found.code(), place, found.message())
                : Problem.error(found.code(), place, found.message());
    }

    /** A tree keeps only one of two repeated keys, so there the columns may differ. */
    private static List<Object> topic(String code, Place place) {
        return List.of(code, place.file(), place.line(), code.equals("repeated-key") ? 0 : place.column());
    }

    private ExactPlaces placesIn(String path) {
        try {
            return new ExactPlaces(path, files.parse(path, repeat -> {}));
        } catch (ProblemException broken) {
            return new ExactPlaces(path, JsonTrees.object());
        }
    }

    private Report finish(Set<String> given, boolean isProject) {
        try (loads) {
            while (!reached.isEmpty()) {
                check(reached.remove(), true);
            }
            guarded(".", this::addLoadFindings);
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
        sorted.replaceAll(files.source::traceBack);
        sorted.sort(BY_PLACE);
        return new Report(
                checked.stream()
                        .map(path -> Objects.requireNonNullElse(files.source.originOf(path), path))
                        .toList(),
                sorted);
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
            problems.add(broken.problem());
        }
        problems.add(Problem.error(
                "duplicate-id",
                place,
                holderOf(kept) + " and " + holder + " both have the id \"" + id + "\", which finds only the first."
                        + " Remove the id from the copy, and run diorama import."));
    }

    private void guarded(String path, Runnable work) {
        try {
            work.run();
        } catch (ProblemException refused) {
            problems.add(refused.problem());
        } catch (OutOfMemoryError e) {
            problems.add(JsonErrors.fullHeap(path));
        }
    }
}
