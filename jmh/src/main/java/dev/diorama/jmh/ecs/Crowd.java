package dev.diorama.jmh.ecs;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The entities that a benchmark starts from: the same in every library. */
public enum Crowd {
    /** Every entity moves. */
    DENSE,
    /** Eight combinations of traits, half of which move, after half of the entities were replaced at random. */
    CHURNED,
    /** One entity in a hundred moves, at random. */
    SPARSE,
    /** The same, but they got their velocity after they were spawned. */
    SCATTERED,
    /** Nothing moves, and ids are shuffled, so that counting up visits the entities in random order. */
    SHUFFLED;

    Ecs in(EcsLibrary library, int entities) {
        Ecs ecs = library.create(entities);
        SplittableRandom random = new SplittableRandom(1);
        int[] order = shuffled(entities, random);
        for (int id = 0; id < entities; id++) {
            switch (this) {
                case DENSE -> spawn(ecs, id, 1);
                case CHURNED -> spawn(ecs, id, random.nextInt(8));
                case SPARSE -> spawn(ecs, id, order[id] < entities / 100 ? 1 : 0);
                case SCATTERED -> spawn(ecs, id, 0);
                case SHUFFLED -> spawn(ecs, order[id], 0);
            }
        }
        ecs.settle();
        if (this == SCATTERED) {
            IntStream.range(0, entities)
                    .filter(id -> order[id] < entities / 100)
                    .forEach(id -> ecs.addVelocity(id, speed(id)));
            ecs.settle();
        }
        if (this == CHURNED) {
            Arrays.stream(order, 0, entities / 2).forEach(ecs::destroy);
            ecs.settle();
            Arrays.stream(order, 0, entities / 2).forEach(id -> spawn(ecs, id, random.nextInt(8)));
            ecs.settle();
        }
        return ecs;
    }

    static float speed(int id) {
        return 1 + (id & 7);
    }

    private static void spawn(Ecs ecs, int id, int traitBits) {
        if ((traitBits & 1) != 0) {
            ecs.spawnMoving(id, (float) id, speed(id));
        } else {
            ecs.spawn(id, (float) id);
        }
        if ((traitBits & 2) != 0) {
            ecs.addHealth(id);
        }
        if ((traitBits & 4) != 0) {
            ecs.addArmor(id);
        }
    }

    private static int[] shuffled(int count, SplittableRandom random) {
        int[] order = new int[count];
        for (int at = 0; at < count; at++) {
            int other = random.nextInt(at + 1);
            order[at] = order[other];
            order[other] = at;
        }
        return order;
    }
}
