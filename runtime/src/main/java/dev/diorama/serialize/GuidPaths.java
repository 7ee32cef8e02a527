package dev.diorama.serialize;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.JsonTrees;
import dev.diorama.world.storage.Storage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * Works out the guid path of each member of a prefab that is being compiled: the ids from just below the root down to
 * it, unless its file pins the path that it had before it was given another parent.
 */
final class GuidPaths {
    static final String KEY = "guidPaths";

    /** Past this a path names the member by key, or a very deep prefab would need quadratic memory. */
    private static final int LONGEST = 1000;

    /** The path that a nested prefab pins for a member, which holds while this prefab leaves it under that parent. */
    private record Inherited(long root, long parent, String path) {}

    /** The file's pins that make a difference, by member key. */
    final Map<String, String> neededPins = new TreeMap<>(Deltas.ID_ORDER);

    private final Storage storage;
    private final JsonNode pins;
    private final Map<Long, Inherited> inherited = new HashMap<>();

    GuidPaths(Storage storage, JsonNode pins) {
        this.storage = storage;
        this.pins = pins;
    }

    void noteNested(Template.Instance instance) {
        List<Template.Member> members = instance.template().members();
        for (int at = 1; at < members.size(); at++) {
            int parent = instance.template().blueprint().parent(at);
            String path = members.get(at).guidSteps();
            String byPlace = join(
                    members.get(parent).guidSteps(), members.get(at).place().id());
            if (!path.equals(byPlace) && !path.startsWith("~")) {
                inherited.put(instance.members()[at], new Inherited(instance.root(), instance.members()[parent], path));
            }
        }
    }

    Map<Long, String> of(long root, LongFunction<Template.Address> places) {
        long[] entities = storage.family.subtree(root);
        Set<String> taken = new HashSet<>();
        Map<Long, String> pinned = new HashMap<>();
        for (long entity : entities) {
            String pin = JsonTrees.string(pins.path(places.apply(entity).key()));
            if (entity != root && !pin.isEmpty() && taken.add(pin)) {
                pinned.put(entity, pin);
            }
        }
        Map<Long, String> paths = new HashMap<>(Map.of(root, ""));
        for (int at = 1; at < entities.length; at++) {
            Template.Address place = places.apply(entities[at]);
            String pin = pinned.get(entities[at]);
            String path = byPlace(entities[at], place.id(), paths);
            // An outer row under a nested root can have the same path as one of that instance's own members.
            if (!path.equals(pin) && (path.length() > LONGEST || taken.contains(path))) {
                path = "~" + place.key() + "~";
            }
            if (pin != null && !pin.equals(path)) {
                neededPins.put(place.key(), pin);
                path = pin;
            }
            taken.add(path);
            paths.put(entities[at], path);
        }
        return paths;
    }

    private String byPlace(long entity, String id, Map<Long, String> paths) {
        long parent = storage.family.parentOf(entity);
        Inherited inner = inherited.get(entity);
        return inner != null && inner.parent() == parent && paths.containsKey(inner.root())
                ? join(paths.getOrDefault(inner.root(), ""), inner.path())
                : join(paths.getOrDefault(parent, ""), id);
    }

    private static String join(String above, String below) {
        return new Template.Address(above, below).key();
    }
}
