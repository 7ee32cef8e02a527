package dev.diorama.tools.editor.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.editor.isle.IsleFolder.COVE;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.MARKET;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;
import static dev.diorama.tools.editor.isle.IsleFolder.SLOOP;
import static dev.diorama.tools.editor.model.Desk.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Transform;
import dev.diorama.core.Transient;
import dev.diorama.internal.Facades;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.commands.Clipboard;
import dev.diorama.tools.editor.commands.EntityCommands;
import dev.diorama.tools.editor.commands.HierarchyCommands;
import dev.diorama.tools.editor.commands.PrefabCommands;
import dev.diorama.tools.editor.commands.SceneCommands;
import dev.diorama.tools.editor.commands.TraitCommands;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.editor.isle.Hull;
import dev.diorama.tools.editor.isle.IsleFolder;
import dev.diorama.tools.editor.isle.Moored;
import dev.diorama.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded sequences of every kind of command. {@code -Deditor.seeds=N} runs more of them. */
class AnySequenceTest {
    private static final int STEPS = 40;

    @TempDir
    Path root;

    static IntStream seeds() {
        return IntStream.range(Integer.getInteger("editor.firstSeed", 0), Integer.getInteger("editor.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anySequenceOfCommandsUndoneSavesToTheOriginalBytes(int seed) {
        IsleFolder folder = new IsleFolder(root).resaved();
        Map<String, String> original = folder.files();
        Random random = new Random(seed);
        try (Desk desk = new Desk(folder, HARBOUR)) {
            List<Map<String, String>> states = new ArrayList<>(List.of(desk.texts()));
            List<String> log = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                attempt(desk, random, log);
                // A command that was refused or changed nothing is no step, so it is found out by undoing.
                Map<String, String> now = desk.texts();
                if (desk.editor.undo()) {
                    Map<String, String> before = desk.texts();
                    desk.editor.redo();
                    assertWithMessage("redo after %s", log).that(desk.texts()).isEqualTo(now);
                    assertWithMessage("undo after %s", log).that(states).contains(before);
                }
                states.add(now);
                assertWithMessage("the game after %s", log)
                        .that(entities(desk.settle()))
                        .isEqualTo(desk.editor.read(AnySequenceTest::entities));
                if (random.nextInt(15) == 0) {
                    desk.save();
                } else if (random.nextInt(8) == 0) {
                    desk.editor.open(REEF);
                    desk.editor.open(HARBOUR);
                    desk.settle();
                }
            }
            assertThat(log.size()).isGreaterThan(STEPS / 3);
            while (desk.editor.undo()) {
                desk.settle();
            }
            desk.save();

            assertWithMessage("%s", log).that(desk.texts()).isEqualTo(states.get(0));
            Map<String, String> files = folder.files();
            files.keySet().removeIf(path -> path.startsWith("prefabs/made/"));
            assertWithMessage("%s", log).that(files).isEqualTo(original);
            assertThat(desk.editor.status().unsaved()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void playThenStopLeavesTheOriginalBytesInTheEditorAndInTheGame(int seed) {
        IsleFolder folder = new IsleFolder(root).resaved();
        Random random = new Random(seed);
        try (Desk desk = new Desk(folder, HARBOUR)) {
            Map<String, String> original = new TreeMap<>(folder.files());
            original.keySet().retainAll(desk.chain());
            desk.game.systems().add((world, seconds) -> runAmok(desk.game, random));
            desk.editor.play();
            for (int frame = 0; frame < 20; frame++) {
                desk.settle().update(0.016f);
            }
            assertThat(Desk.texts(desk.game)).isNotEqualTo(original);

            desk.editor.stop();

            assertThat(Desk.texts(desk.settle())).isEqualTo(original);
            assertThat(desk.texts()).isEqualTo(original);
            assertThat(desk.save()).isEmpty();
        }
    }

    private static void runAmok(SceneManager game, Random random) {
        World world = game.world();
        long entity = world.findByGuid(one(random, guids(game)));
        switch (random.nextInt(6)) {
            case 0 -> world.destroy(entity);
            case 1 -> world.spawnChild(entity, new Moored());
            case 2 -> world.set(entity, new Hull(random.nextInt(9), 1, null));
            case 3 -> game.graph().setParent(entity, World.NONE);
            case 4 -> world.setActive(entity, false);
            default -> world.set(entity, Transform.at(random.nextFloat(), 0, 0));
        }
    }

    private static void attempt(Desk desk, Random random, List<String> log) {
        Map<String, String> before = desk.texts();
        List<String> guids = desk.editor.read(AnySequenceTest::guids);
        String guid = one(random, guids);
        Command command = command(random, guid, one(random, guids), one(random, desk.chain()));
        String name = desk.get(guid, "EntityAttributes.name");
        try {
            desk.run(command);
            log.add(command + " " + name);
        } catch (ProblemException refusal) {
            assertWithMessage("%s refused after %s", command, log)
                    .that(desk.texts())
                    .isEqualTo(before);
        }
    }

    private static Command command(Random random, String guid, String other, String scene) {
        String trait = one(random, List.of("Hull", "Sail", "Escort", "Voyage", "Moored", "Creak", "Transform"));
        String parent = random.nextBoolean() ? other : "";
        String subscene = one(random, List.of("market", "cove"));
        return switch (random.nextInt(29)) {
            case 0 -> TraitCommands.setField(guid, "Transform", "x", json(one(random, List.of("0", "-0.0", "2.5"))));
            case 1 -> TraitCommands.setField(guid, "EntityAttributes", "name", json("'n" + random.nextInt(9) + "'"));
            case 2 -> TraitCommands.setField(guid, "EntityAttributes", "isActive", json("" + random.nextBoolean()));
            case 3 -> TraitCommands.setField("guard", "Escort", "wardId", json("'" + other + "'"));
            case 4 -> TraitCommands.setField("trader", "Voyage", "calls", json("[{'portId':'" + other + "'}]"));
            case 5 -> TraitCommands.setJson(guid, "Creak", json("{'pitch':1.10,'volume':2}"));
            case 6, 7 -> TraitCommands.add(guid, trait);
            case 8 -> TraitCommands.remove(guid, trait);
            case 9 -> EntityCommands.add(scene, parent, "New");
            case 10 -> EntityCommands.delete(List.of(guid));
            case 11 -> Clipboard.duplicate(List.of(guid));
            case 12, 13 -> HierarchyCommands.reparent(List.of(guid), parent, false);
            case 14 -> EntityCommands.moveTo(Map.of(guid, new Vector3f(random.nextInt(9), 1, 2)));
            case 15 -> HierarchyCommands.moveToScene(List.of(guid), scene, false);
            case 16 -> PrefabCommands.place(SLOOP, scene, parent);
            case 17 -> PrefabCommands.revert(guid);
            case 18 -> PrefabCommands.revertField(guid, "Transform", "x");
            case 19 -> PrefabCommands.apply(guid);
            case 20 -> SceneCommands.setBase(one(random, List.of("", SEA, COVE, HARBOUR)));
            case 21 -> SceneCommands.addSubscene(scene, one(random, List.of(COVE, MARKET, HARBOUR)));
            case 22 -> SceneCommands.removeSubscene("", subscene);
            case 23 -> SceneCommands.setSubsceneLoaded("", subscene, random.nextBoolean());
            case 24 -> HierarchyCommands.placeBeside(List.of(guid), other, random.nextBoolean(), false);
            case 25 -> PrefabCommands.unpack(guid);
            case 26 -> Clipboard.duplicate(List.of(guid, other));
            case 27 -> PrefabCommands.make(guid, "made/" + random.nextInt(1000));
            default -> SceneCommands.setSubsceneLocked("", subscene, random.nextInt(3) == 0);
        };
    }

    /** In an order that does not depend on the guids that are minted at random. */
    private static List<String> guids(SceneManager scenes) {
        World world = scenes.world();
        List<Long> all = new ArrayList<>();
        Facades.inside(world).forEach(all::add);
        List<String> guids = all.stream()
                .filter(entity -> !world.has(entity, Transient.class))
                .sorted(Comparator.comparing(entity -> (int) (long) entity))
                .map(world::guid)
                .toList();
        return guids.isEmpty() ? List.of("nobody") : guids;
    }

    private static Map<String, String> entities(SceneManager scenes) {
        Map<String, String> entities = new TreeMap<>();
        for (String guid : guids(scenes)) {
            long entity = scenes.world().findByGuid(guid);
            if (entity != World.NONE) {
                ObjectNode traits = new EntityEdits(Facades.inside(scenes.world())).traitsOf(entity);
                // A link to a nested root that was deleted is not saved, so a load gives it no guid.
                traits.withObjectProperty("PrefabInstance").remove("rootInstanceId");
                entities.put(guid, scenes.sceneOf(entity) + " " + traits);
            }
        }
        return entities;
    }

    private static <T> T one(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
