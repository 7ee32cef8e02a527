package dev.diorama.asset;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Walks over dependencies, which may be deep and may form cycles. */
final class DependencyWalk {
    private DependencyWalk() {}

    /** The slots and all that they need, each after its needs except where a cycle closes. */
    static List<AssetSlot> dependenciesFirst(Collection<AssetSlot> roots) {
        return from(roots, AssetSlot::needs);
    }

    /** Those of {@code all} that need {@code changed}, however indirectly. */
    static List<AssetSlot> dependents(AssetSlot changed, Collection<AssetSlot> all) {
        Map<AssetSlot, List<AssetSlot>> users = new HashMap<>();
        for (AssetSlot slot : all) {
            for (AssetSlot need : slot.needs()) {
                users.computeIfAbsent(need, key -> new ArrayList<>()).add(slot);
            }
        }
        List<AssetSlot> reached = from(List.of(changed), slot -> users.getOrDefault(slot, List.of()));
        reached.remove(changed);
        return reached;
    }

    static <T> List<T> from(Collection<T> roots, Function<T, List<T>> edges) {
        List<T> order = new ArrayList<>();
        Set<T> seen = new HashSet<>();
        Deque<T> path = new ArrayDeque<>();
        Deque<Iterator<T>> rest = new ArrayDeque<>();
        rest.push(roots.iterator());
        while (!rest.isEmpty()) {
            if (rest.element().hasNext()) {
                T next = rest.element().next();
                if (seen.add(next)) {
                    path.push(next);
                    rest.push(edges.apply(next).iterator());
                }
            } else {
                rest.pop();
                if (!path.isEmpty()) {
                    order.add(path.pop());
                }
            }
        }
        return order;
    }
}
