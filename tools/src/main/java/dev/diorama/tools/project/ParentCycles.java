package dev.diorama.tools.project;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the cycles in a map from child to parent, in linear time and with no recursion. */
final class ParentCycles {
    private ParentCycles() {}

    /** One member of each cycle. */
    static List<String> in(Map<String, String> parents) {
        List<String> cycles = new ArrayList<>();
        Map<String, String> reachedFrom = new HashMap<>();
        for (String start : parents.keySet()) {
            String at = start;
            boolean isNew = !reachedFrom.containsKey(start);
            while (at != null && reachedFrom.putIfAbsent(at, start) == null) {
                at = parents.get(at);
            }
            if (isNew && at != null && start.equals(reachedFrom.get(at))) {
                cycles.add(at);
            }
        }
        return cycles;
    }
}
