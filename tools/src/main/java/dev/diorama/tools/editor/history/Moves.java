package dev.diorama.tools.editor.history;

import dev.diorama.tools.editor.image.EntityImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The entities that have changed scene and are still only in the file of the one that they left. */
public final class Moves {
    private record Route(String from, String to) {}

    private final Map<String, Route> routes = new HashMap<>();

    public void note(Change change) {
        change.after().forEach((guid, now) -> {
            EntityImage before = change.before().get(guid);
            if (before != null && !before.scene().equals(now.scene())) {
                routes.merge(
                        guid,
                        new Route(before.scene(), now.scene()),
                        (first, next) -> first.from().equals(next.to()) ? null : new Route(first.from(), next.to()));
            }
        });
    }

    /** The scene's file now has what the scene has. */
    public void settle(String scene) {
        routes.values().removeIf(route -> route.to().equals(scene));
    }

    /** The scenes that this one has gained from. */
    public List<String> giversTo(String scene) {
        return routes.values().stream()
                .filter(route -> route.to().equals(scene))
                .map(Route::from)
                .distinct()
                .toList();
    }

    /** Orders scenes so that none is written before one that has gained from it, unless they gained from each other. */
    public List<String> gainersFirst(List<String> scenes) {
        List<Route> distinct = routes.values().stream().distinct().toList();
        List<String> left = new ArrayList<>(scenes);
        List<String> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            String next = left.stream()
                    .filter(scene -> distinct.stream()
                            .noneMatch(route -> route.from().equals(scene) && left.contains(route.to())))
                    .findFirst()
                    .orElse(left.get(0));
            left.remove(next);
            ordered.add(next);
        }
        return ordered;
    }
}
