package dev.diorama.playthrough;

import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.row;

import dev.diorama.internal.format.Guids;
import dev.diorama.testgame.GameFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The project that is played: what each scene's file holds, for the disk and for the model. */
final class Realm {
    static final List<String> LEVELS = List.of("town", "cave", "road", "arena");
    static final List<String> CELLS = List.of("marsh", "wood", "dunes");
    static final List<String> SCENES =
            List.of("rig", "town", "cellar", "cave", "road", "arena", "marsh", "wood", "dunes", "hud");

    /** These start from their files every time. */
    static final Set<String> FORGETFUL = Set.of("arena", "dunes");

    private Realm() {}

    /** A level with its base and its subscene. */
    static List<String> chainOf(String level) {
        return switch (level) {
            case "town" -> List.of("rig", "town", "cellar");
            case "cave" -> List.of("rig", "cave");
            default -> List.of(level);
        };
    }

    static List<Thing> thingsIn(String scene) {
        List<Thing> things = new ArrayList<>();
        for (String name : List.of("box", "gem", "rat")) {
            things.add(new Thing(scene + "-" + name, scene, things.size()));
        }
        things.get(2).aim = SCENES.get((SCENES.indexOf(scene) + 1) % SCENES.size()) + "-gem";
        things.get(2).route = List.of("marsh-rat", scene + "-box", "cave-gem");
        if (!FORGETFUL.contains(scene)) {
            things.get(1).parent = scene + "-box";
            things.addAll(knight(scene + "-knight", scene, things.size()));
        }
        if (scene.equals("town")) {
            things.add(new Thing("hero", scene, 4));
            things.get(things.size() - 1).persistent = true;
        }
        return things;
    }

    /** The root first, then a hand, the sword in it, and a plume. */
    static List<Thing> knight(String guid, String scene, long age) {
        List<Thing> members = new ArrayList<>(List.of(new Thing(guid, scene, age)));
        for (String path : List.of("2", "2.3", "4")) {
            Thing member = new Thing(Guids.hash(guid + "|" + path), scene, members.size() - 4);
            member.parent = members.get(path.equals("2.3") ? 1 : 0).guid;
            member.instance = guid;
            members.add(member);
        }
        members.get(0).aim = members.get(2).guid;
        members.get(2).aim = guid;
        members.get(3).route = List.of(members.get(2).guid, members.get(1).guid);
        return members;
    }

    /** Writes each scene under the name that {@code names} gives it. */
    static void write(GameFolder game, UnaryOperator<String> names) {
        game.prefab(
                "knight",
                row(1, 0, "knight", "'Health':{},'Route':{},'Aim':{'targetId':3}"),
                row(2, 1, "hand", "'Health':{},'Route':{},'Aim':{}"),
                row(3, 2, "sword", "'Health':{},'Route':{},'Aim':{'targetId':1}"),
                row(4, 1, "plume", "'Health':{},'Route':{'stops':[{'placeId':3},{'placeId':2}]},'Aim':{}"));
        for (String scene : SCENES) {
            List<String> chain = LEVELS.contains(scene) ? chainOf(scene) : List.of();
            String entries = thingsIn(scene).stream()
                    .filter(thing -> thing.instance.isEmpty())
                    .map(Realm::entryOf)
                    .collect(Collectors.joining(",\n"));
            game.write(
                    "scenes/" + names.apply(scene) + ".scene.json",
                    "{'id':'" + scene + "-id','version':12,'entities':[" + entries + "]"
                            + (chain.contains("rig") ? ",'baseScene':'rig-id'" : "")
                            + (chain.contains("cellar")
                                    ? ",'subscenes':[{'id':'c','path':'scenes/" + names.apply("cellar")
                                            + ".scene.json'}]"
                                    : "")
                            + "}");
        }
    }

    private static String entryOf(Thing thing) {
        if (thing.guid.endsWith("-knight")) {
            return instance(thing.guid, "knight", "");
        }
        String stops =
                thing.route.stream().map(stop -> "{'placeId':'" + stop + "'}").collect(Collectors.joining(","));
        return entity(
                thing.guid,
                thing.parent,
                "'Health':{},'Aim':{'targetId':'" + thing.aim + "'},'Route':{'stops':[" + stops + "]}"
                        + (thing.persistent ? ",'Persistent':true" : ""));
    }
}
