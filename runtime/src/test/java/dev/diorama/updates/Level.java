package dev.diorama.updates;

import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.row;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.testgame.GameFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A scene's file as a designer edits it at random. Some entries are instances of a prefab with one member. */
final class Level {
    private static final List<String> TRAITS = List.of("Speed", "Stunned", "Aim", "Pouch");
    private static final String POINTS = "Health.points";

    final String name;
    final Map<String, Piece> pieces = new LinkedHashMap<>();

    private final Random random;
    private final Map<String, String> memberOfRoot = new HashMap<>();
    private final List<String> retired = new ArrayList<>();
    private int made;

    Level(String name, Random random) {
        this.name = name;
        this.random = random;
        for (int count = 0; count < 8; count++) {
            add();
        }
    }

    static void writePrefab(GameFolder game) {
        game.prefab("pair", row(1, 0, "", "'Health':{'points':1}"), row(2, 1, "", "'Health':{'points':1}"));
    }

    Map<String, Piece> copy() {
        Map<String, Piece> copy = new LinkedHashMap<>();
        pieces.forEach((guid, piece) -> copy.put(guid, piece.under(piece.parent())));
        return copy;
    }

    private String any() {
        return pieces.isEmpty() ? "" : List.copyOf(pieces.keySet()).get(random.nextInt(pieces.size()));
    }

    private void add() {
        String guid = !retired.isEmpty() && random.nextBoolean() ? retired.remove(0) : name + made++;
        put(guid, random.nextBoolean() ? "" : any());
        if (guid.hashCode() % 3 == 0) {
            memberOfRoot.put(guid, Guids.hash(guid + "|2"));
            put(memberOfRoot.get(guid), guid);
        }
    }

    private void put(String guid, String parent) {
        Piece piece = new Piece(
                parent, new TreeMap<>(Map.of("EntityAttributes", "", Piece.ACTIVE, "true", "Health", "", POINTS, "1")));
        pieces.put(guid, piece);
        TRAITS.stream().filter(unused -> random.nextInt(3) == 0).forEach(trait -> set(piece, trait));
    }

    private void set(Piece piece, String trait) {
        Map<String, String> fields = switch (trait) {
            case "Speed" -> Map.of("x", number(), "y", number());
            case "Aim" -> Map.of("targetId", '"' + any() + '"', "spread", number());
            case "Pouch" ->
                Map.of(
                        "best",
                        "\"GOLD\"",
                        "coins",
                        random.nextBoolean() ? "[]" : "[\"GOLD\",\"COPPER\"]",
                        "size.width",
                        number(),
                        "size.depth",
                        number());
            default -> Map.of();
        };
        piece.values().put(trait, "");
        fields.forEach((field, value) -> piece.values().put(trait + "." + field, value));
    }

    private String number() {
        return Integer.toString(random.nextInt(3));
    }

    void edit() {
        String guid = any();
        Piece piece = pieces.get(guid);
        String trait = TRAITS.get(random.nextInt(TRAITS.size()));
        switch (piece == null ? 0 : random.nextInt(9)) {
            case 0, 1 -> add();
            case 2 -> remove(guid);
            case 3 -> piece.values().put(POINTS, number());
            case 4 -> piece.values().put(Piece.ACTIVE, Boolean.toString(random.nextBoolean()));
            case 5 -> piece.trait(trait).clear();
            case 6 -> {
                String parent = random.nextInt(4) == 0 ? "" : any();
                if (!Piece.isAbove(pieces, guid, parent) && !memberOfRoot.containsValue(guid)) {
                    pieces.put(guid, piece.under(parent));
                }
            }
            default -> set(piece, trait);
        }
    }

    private void remove(String root) {
        List<String> going = pieces.keySet().stream()
                .filter(guid -> Piece.isAbove(pieces, root, guid))
                .toList();
        going.stream().filter(guid -> !memberOfRoot.containsValue(guid)).forEach(retired::add);
        going.forEach(pieces::remove);
        for (Piece piece : pieces.values()) {
            piece.values()
                    .computeIfPresent(
                            Piece.TARGET,
                            (key, target) -> going.contains(target.replace("\"", "")) ? Piece.NONE : target);
        }
    }

    void write(GameFolder game) {
        String[] entries = pieces.keySet().stream()
                .filter(guid -> !memberOfRoot.containsValue(guid))
                .map(guid -> JsonTrees.text(entryOf(guid)))
                .toArray(String[]::new);
        if (name.equals("base")) {
            game.scene(name, entries);
        } else {
            game.sceneOn(name, "base", entries);
        }
    }

    private ObjectNode entryOf(String guid) {
        ObjectNode entry = JsonTrees.object().put("guid", guid);
        String member = memberOfRoot.get(guid);
        if (member == null) {
            entry.set("traits", pieces.get(guid).traits());
        } else {
            entry.put("prefab", guid("pair")).putObject("overrides").set("1", overridesOf(guid));
            if (pieces.containsKey(member)) {
                entry.withObjectProperty("overrides").set("2", overridesOf(member));
            } else {
                entry.putArray("removed").add(2);
            }
        }
        entry.withObjectProperty("traits")
                .withObjectProperty("EntityAttributes")
                .put("parentId", pieces.get(guid).parent());
        return entry;
    }

    private ObjectNode overridesOf(String guid) {
        Piece own = pieces.get(guid).under("");
        own.values().remove(POINTS, "1");
        own.values().remove(Piece.ACTIVE, "true");
        ObjectNode traits = own.traits();
        traits.properties().removeIf(trait -> trait.getValue().isEmpty() && !TRAITS.contains(trait.getKey()));
        return traits;
    }
}
