package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The paths from which the guids of a prefab's members are derived: the ids from just below the root down to each. They
 * follow the hierarchy as it was first written, since the file pins the former parent of any member that has moved.
 * Members go by their keys. It does not change once {@link #resolve} has run.
 */
public final class GuidPaths {
    public static final String KEY = "guidParents";

    /** Past this a path names the member by key, or a very deep prefab would need quadratic memory. */
    private static final int LONGEST = 1000;

    /** {@code index} is the member's place in the order that an instance is made in. */
    private record Node(String id, String parent, int index) {}

    /** Parents first, and siblings in the order that they were attached. */
    private final Map<String, Node> members = new LinkedHashMap<>();

    /** A parent that has since been deleted has an entry too. */
    private final Map<String, String> pins = new HashMap<>();

    private final Map<String, GuidPaths> nested = new LinkedHashMap<>();
    private final Map<String, String> paths = new HashMap<>();
    private String root = "";

    /** Starts from the pins in a prefab's file. */
    public GuidPaths(JsonNode prefab) {
        prefab.path(KEY)
                .properties()
                .forEach(pin -> pins.put(pin.getKey(), pin.getValue().asText()));
    }

    /** Adds a member after its parent, which is empty for the root. */
    public void add(String key, String id, String parent, int index) {
        members.put(key, new Node(id, parent, index));
        root = parent.isEmpty() ? key : root;
    }

    /** Notes the prefab that a member is an instance of. */
    public void nest(String key, GuidPaths inner) {
        nested.put(key, inner);
    }

    public String of(String key) {
        return paths.getOrDefault(key, "");
    }

    /** Works out every path. */
    public void resolve() {
        nested.forEach(this::inheritPins);
        Map<String, List<String>> children = new HashMap<>();
        members.forEach((key, node) -> {
            if (!pins.containsKey(key)) {
                children.computeIfAbsent(node.parent(), unused -> new ArrayList<>())
                        .add(key);
            }
        });
        pins.keySet().stream()
                .sorted()
                .filter(key -> !key.equals(root))
                .forEach(key -> insert(key, children.computeIfAbsent(pins.get(key), unused -> new ArrayList<>())));
        Set<String> taken = new HashSet<>();
        // Any but the root is still unnamed here only if its pin leads nowhere, or in a circle.
        members.forEach((top, node) -> {
            Deque<String[]> open = new ArrayDeque<>();
            open.add(new String[] {top, node.parent()});
            while (!open.isEmpty()) {
                String[] next = open.remove();
                if (!paths.containsKey(next[0])) {
                    paths.put(next[0], next[0].equals(root) ? "" : pathUnder(next[1], next[0], taken));
                    children.getOrDefault(next[0], List.of()).forEach(child -> open.add(new String[] {child, next[0]}));
                }
            }
        });
    }

    /** A nested prefab's pin holds unless this one has a pin of its own, or puts that member somewhere itself. */
    private void inheritPins(String instance, GuidPaths inner) {
        UnaryOperator<String> outer = key -> key.equals(inner.root) ? instance : instance + "." + key;
        inner.pins.forEach((key, parent) -> {
            Node there = inner.members.get(key);
            Node here = members.get(outer.apply(key));
            if (there == null || (here != null && here.parent().equals(outer.apply(there.parent())))) {
                pins.putIfAbsent(outer.apply(key), outer.apply(parent));
            }
        });
    }

    /** Where it stood among those siblings: an instance's own members come first, in their order. */
    private void insert(String key, List<String> siblings) {
        String instance = instanceOf(key);
        int at = !instance.isEmpty() && instance.equals(instanceOf(pins.get(key) + ".")) ? 0 : siblings.size();
        while (at < siblings.size()
                && instance.equals(instanceOf(siblings.get(at)))
                && indexOf(siblings.get(at)) < indexOf(key)) {
            at++;
        }
        siblings.add(at, key);
    }

    private static String instanceOf(String key) {
        return key.substring(0, Math.max(0, key.indexOf('.')));
    }

    private int indexOf(String key) {
        Node node = members.get(key);
        return node == null ? Integer.MAX_VALUE : node.index();
    }

    private String pathUnder(String parent, String key, Set<String> taken) {
        Node node = members.get(key);
        String id = node == null ? key.substring(key.lastIndexOf('.') + 1) : node.id();
        String path = of(parent).isEmpty() ? id : of(parent) + "." + id;
        // An outer row under a nested root can have the same path as one of that instance's own members.
        return path.length() > LONGEST || !taken.add(path) ? "~" + key + "~" : path;
    }

    private String parentForGuids(String key) {
        Node node = members.get(key);
        return pins.getOrDefault(key, node == null ? "" : node.parent());
    }

    /** The pins with which these members, resolved with none, would keep the paths that they had before. */
    public Map<String, String> pinsToKeep(GuidPaths before) {
        Map<String, String> needed = new HashMap<>();
        for (String key : members.keySet()) {
            String parent = before.members.containsKey(key) ? before.parentForGuids(key) : "";
            if (!parent.isEmpty() && !key.equals(root) && !parent.equals(parentForGuids(key))) {
                needed.put(key, parent);
                while (!members.containsKey(parent)
                        && !needed.containsKey(parent)
                        && !before.parentForGuids(parent).isEmpty()) {
                    needed.put(parent, before.parentForGuids(parent));
                    parent = before.parentForGuids(parent);
                }
            }
        }
        return needed;
    }
}
