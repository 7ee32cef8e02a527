package dev.diorama.playthrough;

import java.util.List;
import java.util.Set;

/** An entity as the model has it. Everything is named by guid, and the empty one is none. */
final class Thing {
    final String guid;
    String scene;
    String parent = "";
    long age;
    int sortOrder;
    boolean persistent;
    boolean active = true;
    int health = 10;
    String aim = "";
    String prey;
    List<String> route = List.of();

    /** The root of the instance that it is a member of. */
    String instance = "";

    Thing(String guid, String scene, long age) {
        this.guid = guid;
        this.scene = scene;
        this.age = age;
    }

    Thing copy() {
        Thing copy = new Thing(guid, scene, age);
        copy.parent = parent;
        copy.sortOrder = sortOrder;
        copy.persistent = persistent;
        copy.active = active;
        copy.health = health;
        copy.aim = aim;
        copy.prey = prey;
        copy.route = route;
        copy.instance = instance;
        return copy;
    }

    void forget(Set<String> destroyed) {
        aim = destroyed.contains(aim) ? "" : aim;
        prey = destroyed.contains(prey) ? "" : prey;
        instance = destroyed.contains(instance) ? "" : instance;
        route = route.stream().map(stop -> destroyed.contains(stop) ? "" : stop).toList();
    }
}
