package dev.diorama.playthrough;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.diorama.core.Persistent;
import dev.diorama.core.Transient;
import dev.diorama.scene.Scene;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Chase;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.RandomEdits;
import dev.diorama.testgame.Route;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random play with every feature at once, against a naive model of what the player should find.
 * {@code -Ddiorama.playthroughs=5000} plays more games.
 */
class PlaythroughTest {
    private static final int MOVES = 60;

    static LongStream seeds() {
        long first = Long.getLong("diorama.firstPlaythrough", 0);
        return LongStream.range(first, first + Integer.getInteger("diorama.playthroughs", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everythingIsInItsOnePlaceAndRestartsChangeNothing(long seed, @TempDir Path folder) throws IOException {
        List<Map<String, String>> straight = play(seed, folder.resolve("straight"), false);

        assertThat(play(seed, folder.resolve("restarted"), true)).isEqualTo(straight);
    }

    /** Gives the state of each place on a last tour. */
    private static List<Map<String, String>> play(long seed, Path folder, boolean restarts) throws IOException {
        Random fate = new Random(~seed * 31);
        Install install = new Install(folder);
        Player player = new Player(install, seed * 0x9E3779B97F4A7C15L);
        try {
            for (int move = 0; move < MOVES; move++) {
                boolean quits = restarts && fate.nextInt(8) == 0;
                if (quits) {
                    List<Install.Callback> callbacks = List.of(Install.Callback.values());
                    install.saveIn(callbacks.get(fate.nextInt(callbacks.size())));
                }
                player.move();
                player.waitAMoment();
                if (quits) {
                    player.moves.add("restart");
                    install.restart(fate.nextInt(3) == 0);
                }
                compare(install, player.model);
            }
            List<Map<String, String>> states = tour(install, player);
            install.close();
            return states;
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError(
                    "Seed " + seed + ": " + failure + "\nafter " + String.join("; ", player.moves), failure);
        }
    }

    private static List<Map<String, String>> tour(Install install, Player player) {
        List<Runnable> stops = new ArrayList<>();
        Realm.CELLS.forEach(cell -> stops.add(() -> player.walkTo(cell)));
        stops.add(() -> player.walkTo(""));
        stops.add(player::toggleHud);
        Realm.LEVELS.forEach(level -> stops.add(() -> player.goTo(level)));
        List<Map<String, String>> states = new ArrayList<>();
        for (Runnable stop : stops) {
            stop.run();
            player.waitAMoment();
            compare(install, player.model);
            states.add(RandomEdits.withoutLinks(GameFolder.state(install.scenes)));
        }
        return states;
    }

    private static void compare(Install install, Model model) {
        World world = install.world;
        long[] entities = world.query(Filter.all().none(Transient.class).includingInactive())
                .toArray();
        assertThat(guids(world, entities)).containsExactlyElementsIn(model.world.keySet());
        assertThat(install.bodies)
                .containsExactlyElementsIn(Arrays.stream(entities).boxed().toList());
        for (Thing thing : model.world.values()) {
            assertWithMessage(thing.guid)
                    .that(describe(install, world.findByGuid(thing.guid)))
                    .isEqualTo(describe(model, thing));
        }
        assertThat(install.scenes.loadedScenes().stream().map(Scene::name).toList())
                .containsExactlyElementsIn(
                        model.loaded.stream().map(install::nameOf).toList());
        for (String scene : model.loaded) {
            assertWithMessage("the roots of " + scene)
                    .that(guids(
                            world, install.scenes.scene(install.nameOf(scene)).roots()))
                    .isEqualTo(
                            model.roots(scene).stream().map(root -> root.guid).toList());
        }
        // Scenes name each other's entities.
        assertThat(install.game.problems.stream()
                        .filter(problem -> !problem.code().equals("dangling-reference")
                                || problem.place().file().endsWith(".save"))
                        .toList())
                .isEmpty();
        install.game.problems.clear();
    }

    private static List<String> guids(World world, long[] entities) {
        return Arrays.stream(entities)
                .filter(entity -> !world.has(entity, Transient.class))
                .mapToObj(world::guid)
                .toList();
    }

    private static String describe(Install install, long entity) {
        World world = install.world;
        Function<Long, String> name =
                target -> world.isAlive(target) ? world.guid(target) : world.isWaiting(target) ? "away" : "";
        Chase chase = world.find(entity, Chase.class);
        return List.of(
                        install.scenes.sceneOf(entity).guid(),
                        name.apply(install.scenes.graph().parent(entity)),
                        guids(world, install.scenes.graph().children(entity)),
                        world.has(entity, Persistent.class),
                        world.isActive(entity),
                        world.get(entity, Health.class).points(),
                        name.apply(world.get(entity, Aim.class).targetId()),
                        chase == null ? "no chase" : name.apply(chase.preyId()),
                        world.get(entity, Route.class).stops().stream()
                                .map(stop -> name.apply(stop.placeId()))
                                .toList())
                .toString();
    }

    private static String describe(Model model, Thing thing) {
        Function<String, String> name = target -> target.isEmpty() || model.world.containsKey(target) ? target : "away";
        return List.of(
                        thing.scene + "-id",
                        thing.parent,
                        model.children(thing).stream().map(child -> child.guid).toList(),
                        thing.persistent,
                        thing.active,
                        thing.health,
                        name.apply(thing.aim),
                        thing.prey == null || name.apply(thing.prey).equals("away") ? "no chase" : thing.prey,
                        thing.route.stream().map(name).toList())
                .toString();
    }
}
