package dev.diorama.jmh.level;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One entity of the level, in no library's terms.
 *
 * @param target the index of an enemy
 */
record Thing(Kind kind, float x, float y, int fuse, int target) {
    /** So one in this many fuses runs out in each frame. */
    static final int LONGEST_FUSE = 500;

    static final float SPEED = 0.25f;

    /** Each has a transform. */
    enum Kind {
        SCENERY,
        /** Has a position and a fuse. */
        PICKUP,
        /** Has a position, a velocity, health and a target. */
        ENEMY,
        /** Has a position, a velocity and a fuse. */
        BULLET
    }

    /** As many of each kind, shuffled. */
    static List<Thing> level(int entities) {
        Random random = new Random(1);
        List<Kind> kinds = new ArrayList<>();
        IntStream.range(0, entities).forEach(at -> kinds.add(Kind.values()[at % Kind.values().length]));
        Collections.shuffle(kinds, random);
        int[] enemies = IntStream.range(0, entities)
                .filter(at -> kinds.get(at) == Kind.ENEMY)
                .toArray();
        return kinds.stream()
                .map(kind -> new Thing(
                        kind,
                        random.nextFloat(1000),
                        random.nextFloat(1000),
                        1 + random.nextInt(LONGEST_FUSE),
                        enemies[random.nextInt(enemies.length)]))
                .toList();
    }

    boolean isPlaced() {
        return kind != Kind.SCENERY;
    }

    boolean moves() {
        return kind == Kind.ENEMY || kind == Kind.BULLET;
    }

    boolean burns() {
        return kind == Kind.PICKUP || kind == Kind.BULLET;
    }
}
