package dev.diorama.tools.editor.model;

import dev.diorama.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The entities that have changed scene, until exactly the file of their new one holds them. */
final class Moves {
    /** {@code files} are the scenes whose files hold the entity. */
    record Route(OpenScene now, Set<OpenScene> files) {
        boolean involves(OpenScene scene) {
            return now == scene || files.contains(scene);
        }
    }

    /** By guid. */
    final Map<String, Route> routes = new LinkedHashMap<>();

    void note(String guid, OpenScene from, OpenScene to) {
        Route earlier = routes.get(guid);
        put(guid, new Route(to, earlier == null ? Set.of(from) : earlier.files()));
    }

    private void put(String guid, Route route) {
        routes.compute(guid, (unused, old) -> route.files().equals(Set.of(route.now())) ? null : route);
    }

    /** The scene's file now has what the scene has. */
    void saved(OpenScene scene) {
        Map.copyOf(routes).forEach((guid, route) -> {
            Set<OpenScene> files = new HashSet<>(route.files());
            var unused = route.now() == scene ? files.add(scene) : files.remove(scene);
            put(guid, new Route(route.now(), Set.copyOf(files)));
        });
    }

    boolean involves(OpenScene scene) {
        return routes.values().stream().anyMatch(route -> route.involves(scene));
    }

    boolean hasGained(OpenScene scene) {
        return routes.values().stream().anyMatch(route -> route.now() == scene);
    }

    /** The guids that a scene's file has and that belong elsewhere. */
    Set<String> takenFrom(OpenScene scene) {
        Set<String> guids = new HashSet<>();
        routes.forEach((guid, route) -> {
            if (route.now() != scene && route.files().contains(scene)) {
                guids.add(guid);
            }
        });
        return guids;
    }

    /** Some scenes, and all that must be saved or given up together with them. */
    Set<OpenScene> withPartners(Collection<OpenScene> scenes) {
        Set<OpenScene> all = new LinkedHashSet<>(scenes);
        Set<Route> distinct = new LinkedHashSet<>(routes.values());
        for (int before = -1; before != all.size(); ) {
            before = all.size();
            for (Route route : distinct) {
                if (all.stream().anyMatch(route::involves)) {
                    all.add(route.now());
                    all.addAll(route.files());
                }
            }
        }
        return all;
    }

    /** Orders scenes so that none is written before one that has gained from it, unless they gained from each other. */
    List<OpenScene> gainersFirst(Collection<OpenScene> scenes) {
        Set<Route> distinct = new HashSet<>(routes.values());
        List<OpenScene> left = new ArrayList<>(scenes);
        List<OpenScene> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            OpenScene next = left.stream()
                    .filter(scene -> distinct.stream()
                            .noneMatch(route -> route.now() != scene
                                    && route.files().contains(scene)
                                    && left.contains(route.now())))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            ordered.add(next);
        }
        return ordered;
    }

    ProblemException refusal(OpenScene scene) {
        Set<OpenScene> others = withPartners(List.of(scene));
        others.remove(scene);
        return Refusals.of(
                "unsaved-move",
                "Entities have moved between " + scene.path + " and "
                        + others.stream().map(other -> other.path).collect(Collectors.joining(", "))
                        + ", and would end up in both or in neither. Save first, or undo the move.");
    }
}
