package dev.diorama.testgame;

import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.nestedRow;
import static dev.diorama.testgame.GameFolder.row;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transient;
import dev.diorama.scene.Placement;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.world.Filter;
import dev.diorama.world.World;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Seeded edits of every kind that a game can make. */
public final class RandomEdits {
    private final SceneManager scenes;
    private final World world;
    private final Random random;
    private final Prefab wheel;

    public RandomEdits(SceneManager scenes, int seed) {
        this.scenes = scenes;
        this.world = scenes.world();
        this.random = new Random(seed);
        this.wheel = scenes.await(scenes.prefabs().load("wheel"));
    }

    /** Prefabs three deep and a level of them, with entries and rows in a random order. */
    public static void writeNestedProject(GameFolder game) {
        writeNestedProject(game, new Random(0), false);
    }

    public static void writeNestedProject(GameFolder game, Random order, boolean withCycle) {
        game.prefab(
                "wheel",
                shuffled(
                        order,
                        row(1, 0, "wheel", "'Speed':{'x':1}"),
                        row(2, 1, "cap", "'Aim':{'targetId':1},'Odd':{'n':1.50}"),
                        row(3, 1, "tyre", "'Health':{}")));
        game.prefab(
                "cart",
                shuffled(
                        order,
                        row(1, 0, "cart", "'Route':{'stops':[{'placeId':2},{'placeId':'4.2'}]}"),
                        row(2, 4, "axle", "'Stunned':true"),
                        nestedRow(
                                4,
                                1,
                                "wheel",
                                "'overrides':{'1':{'Speed':{'y':2}}},'added':[{'parentLocalId':2,'guid':'nut','traits':{'Health':{}},'children':[{'traits':{}}]}]"),
                        nestedRow(
                                5,
                                1,
                                "wheel",
                                "'removed':[3],'added':[{'parentLocalId':1,'guid':'spare','traits':{},'prefab':'"
                                        + guid("wheel") + "'}]")));
        game.prefab(
                "train",
                shuffled(
                        order,
                        row(1, 0, "train", ""),
                        nestedRow(2, 1, "cart", "'nestedOverrides':{'4':{'2':{'Aim':{'spread':3}}}}"),
                        row(3, 1, "horn", "")));
        game.scene(
                "level",
                shuffled(
                        order,
                        instance("train", "train", "'overrides':{'3':{'Aim':{'targetId':'depot'}}}"),
                        instance("cart", "cart", ""),
                        entity("depot", "'Aim':{'targetId':'cart'}"),
                        entity("loop-a", withCycle ? "loop-b" : "", ""),
                        entity("loop-b", "loop-a", "")));
    }

    private static String[] shuffled(Random order, String... items) {
        Collections.shuffle(Arrays.asList(items), order);
        return items;
    }

    /** A member that has lost its instance is saved as a plain entity, so links are no part of what must agree. */
    public static Map<String, String> withoutLinks(Map<String, String> state) {
        Map<String, String> result = new TreeMap<>();
        state.forEach((guid, text) -> result.put(guid, text.replaceAll(",\\s*\"PrefabInstance\":\\{[^}]*}", "")));
        return result;
    }

    public void makeOne() {
        long[] all = world.query(Filter.all().none(Transient.class).includingInactive())
                .toArray();
        if (all.length < 2) {
            world.spawn();
            return;
        }
        long one = all[random.nextInt(all.length)];
        long other = all[random.nextInt(all.length)];
        switch (random.nextInt(13)) {
            case 0 -> world.set(one, new Health(random.nextInt(3) + 9));
            case 1 -> world.set(one, new Speed(random.nextInt(3), random.nextBoolean() ? 0f : -0f));
            case 2 -> world.set(one, new Aim(other, 0));
            case 3 -> world.set(one, new Route(List.of(new Route.Stop(other, 1), new Route.Stop(one, 2))));
            case 4 ->
                world.remove(
                        one,
                        List.of(Health.class, Speed.class, Aim.class, Stunned.class)
                                .get(random.nextInt(4)));
            case 5 -> world.destroy(scenes.graph().subtree(one).length < 6 ? one : World.NONE);
            case 6 -> world.spawnChild(one, EntityAttributes.named("new"), new Stunned());
            case 7 -> world.setActive(one, random.nextBoolean());
            case 8 -> scenes.graph().setName(one, "name " + random.nextInt(3));
            case 9 -> wheel.instantiate(Placement.asAuthored().under(random.nextBoolean() ? one : World.NONE));
            case 10 -> {
                // A second train would change with its prefab, which the tests that save that prefab do not expect.
                if (scenes.graph().subtree(one).length < 8 && !world.guid(one).equals("train")) {
                    scenes.graph().duplicate(one);
                }
            }
            default -> {
                boolean fits = Arrays.stream(scenes.graph().subtree(one)).noneMatch(below -> below == other)
                        && scenes.sceneOf(one) == scenes.sceneOf(other);
                scenes.graph().setParent(one, fits ? other : World.NONE);
            }
        }
    }
}
