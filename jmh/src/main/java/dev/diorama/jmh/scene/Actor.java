package dev.diorama.jmh.scene;

import dev.diorama.core.Transform;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.Velocity;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * One entity of a benchmark level, in no library's terms.
 *
 * @param target the index of the actor that it follows
 */
record Actor(String guid, String name, Transform pose, Velocity velocity, Health health, int target, float speed) {
    /** The actor at an index of a level. Levels with different names share no guid. */
    static Actor of(String level, int index, int entities) {
        SplittableRandom random = new SplittableRandom(((long) level.hashCode() << 32) + index);
        return new Actor(
                new UUID(random.nextLong(), random.nextLong()).toString(),
                "Actor " + index,
                new Transform(number(random), number(random), number(random), 0, random.nextFloat(1, 6), 0, 1, 1, 1),
                new Velocity(number(random), number(random), number(random)),
                new Health(random.nextInt(1, 100), 100),
                random.nextInt(entities),
                number(random));
    }

    private static float number(SplittableRandom random) {
        return random.nextFloat(1, 1000);
    }
}
