package dev.diorama.playthrough;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the player should find, by the manual's rules, in plain maps. It knows nothing of saves, files or handles. */
final class Model {
    /** What is in the world. */
    final Map<String, Thing> world = new TreeMap<>();

    /** What lies in remembered scenes that are not loaded. */
    final Map<String, Thing> stored = new TreeMap<>();

    final Set<String> loaded = new TreeSet<>();
    final Set<String> remembered = new TreeSet<>();
    String level = "";
    private long nextAge = 1000;

    Model copy() {
        Model copy = new Model();
        world.forEach((guid, thing) -> copy.world.put(guid, thing.copy()));
        stored.forEach((guid, thing) -> copy.stored.put(guid, thing.copy()));
        copy.loaded.addAll(loaded);
        copy.remembered.addAll(remembered);
        return copy;
    }

    long nextAge() {
        return nextAge++;
    }

    void add(List<Thing> things) {
        things.forEach(thing -> world.put(thing.guid, thing));
    }

    private static Comparator<Thing> byAge() {
        return Comparator.<Thing, Boolean>comparing(thing -> thing.instance.isEmpty())
                .thenComparingLong(thing -> thing.age)
                .thenComparing(thing -> thing.guid);
    }

    List<Thing> children(Thing parent) {
        return world.values().stream()
                .filter(thing -> thing.parent.equals(parent.guid))
                .sorted(Comparator.<Thing>comparingInt(thing -> thing.sortOrder).thenComparing(byAge()))
                .collect(Collectors.toList());
    }

    List<Thing> roots(String scene) {
        return world.values().stream()
                .filter(thing -> thing.parent.isEmpty() && thing.scene.equals(scene))
                .sorted(Comparator.<Thing>comparingLong(thing -> thing.age).thenComparing(thing -> thing.guid))
                .toList();
    }

    List<Thing> subtree(Thing root) {
        List<Thing> found = new ArrayList<>(List.of(root));
        children(root).forEach(child -> found.addAll(subtree(child)));
        return found;
    }

    boolean isCarried(Thing thing) {
        return thing.parent.isEmpty() ? thing.persistent : isCarried(world.get(thing.parent));
    }

    void destroy(Thing root) {
        Set<String> gone = new HashSet<>();
        subtree(root).forEach(thing -> gone.add(thing.guid));
        world.keySet().removeAll(gone);
        world.values().forEach(thing -> thing.forget(gone));
    }

    void setParent(Thing child, Thing parent) {
        child.parent = parent == null ? "" : parent.guid;
        if (parent != null) {
            handOver(child, parent.scene);
        } else {
            settle(child);
        }
    }

    /** What is no longer carried while its scene is away joins the level. */
    void settle(Thing root) {
        if (!root.persistent && !loaded.contains(root.scene)) {
            handOver(root, level);
        }
    }

    void handOver(Thing root, String scene) {
        if (!root.scene.equals(scene)) {
            List<Thing> moving = subtree(root).stream().sorted(byAge()).toList();
            moving.forEach(thing -> thing.scene = scene);
            breakUpSplitInstances();
            moving.stream().filter(thing -> thing.instance.isEmpty()).forEach(thing -> thing.age = nextAge());
        }
    }

    private void breakUpSplitInstances() {
        for (Map<String, Thing> place : List.of(world, stored)) {
            for (Thing thing : place.values()) {
                Thing root = place.get(thing.instance);
                thing.instance = root != null && root.scene.equals(thing.scene) ? thing.instance : "";
            }
        }
    }

    void enter(String newLevel) {
        List<String> chain = Realm.chainOf(newLevel);
        List.copyOf(loaded).stream().filter(scene -> !chain.contains(scene)).forEach(this::unload);
        chain.forEach(this::load);
        level = newLevel;
    }

    void unload(String scene) {
        if (loaded.remove(scene)) {
            List<Thing> going = world.values().stream()
                    .filter(thing -> thing.scene.equals(scene) && !isCarried(thing))
                    .toList();
            world.values().removeAll(going);
            if (!Realm.FORGETFUL.contains(scene)) {
                going.forEach(thing -> stored.put(thing.guid, thing));
                remembered.add(scene);
            }
            breakUpSplitInstances();
        }
    }

    void load(String scene) {
        if (!loaded.add(scene)) {
            return;
        }
        if (remembered.remove(scene)) {
            add(stored.values().stream()
                    .filter(thing -> thing.scene.equals(scene))
                    .toList());
            stored.keySet().removeAll(world.keySet());
            return;
        }
        for (Thing fresh : Realm.thingsIn(scene)) {
            Thing live = stored.containsKey(fresh.guid) ? null : world.putIfAbsent(fresh.guid, fresh);
            if (live != null && live.scene.equals(scene)) {
                live.age = fresh.age;
            }
        }
    }

    /** Goes back to a checkpoint. The scenes that are loaded stay so. */
    void rewind(Model checkpoint) {
        Model then = checkpoint.copy();
        Set<String> known = new HashSet<>(then.loaded);
        known.addAll(then.remembered);
        Map<String, Thing> spared = spare(then, known);
        world.clear();
        stored.clear();
        remembered.clear();
        known.stream().filter(scene -> !loaded.contains(scene)).forEach(remembered::add);
        for (Thing thing : then.world.values()) {
            (loaded.contains(thing.scene) || then.isCarried(thing) ? world : stored).put(thing.guid, thing);
        }
        then.stored.forEach((guid, thing) -> (loaded.contains(thing.scene) ? world : stored).put(guid, thing));
        world.putAll(spared);
        breakUpSplitInstances();
    }

    /** What stays in, or goes back to, the loaded scenes that a checkpoint lacks. */
    private Map<String, Thing> spare(Model then, Set<String> known) {
        Map<String, Thing> authored = new HashMap<>();
        Realm.SCENES.stream()
                .filter(scene -> !known.contains(scene))
                .forEach(scene -> Realm.thingsIn(scene).forEach(thing -> authored.put(thing.guid, thing)));
        Map<String, Thing> spared = new TreeMap<>();

        for (Thing thing :
                Stream.concat(world.values().stream(), stored.values().stream()).toList()) {
            Thing original = authored.get(thing.guid);

            if (then.world.containsKey(thing.guid)
                    || then.stored.containsKey(thing.guid)
                    || (original != null && !loaded.contains(original.scene))) {
                continue;
            }
            if (loaded.contains(thing.scene) && !known.contains(thing.scene)) {
                spared.put(thing.guid, thing);
            } else if (original != null && !Realm.FORGETFUL.contains(original.scene)) {
                thing.scene = original.scene;
                thing.age = original.age;
                spared.put(thing.guid, thing);
            }
        }
        for (Thing thing : spared.values()) {
            Thing parent = spared.get(thing.parent);
            thing.parent = parent != null && parent.scene.equals(thing.scene) ? thing.parent : "";
            thing.instance = spared.containsKey(thing.instance) ? thing.instance : "";
        }
        return spared;
    }
}
