package dev.diorama.jmh.action;

import java.util.Arrays;

/**
 * What both versions of the game share: its numbers, its grid and its draw list. Nothing in it depends on the order of a
 * loop, so the two play the same game.
 */
final class Arena {
    static final float DT = 1 / 60f;
    static final int ENEMY_KINDS = 4;
    static final int SCENERY_KINDS = 20;
    static final int LIFE = 120;
    static final int SHIELD = 30;
    static final int DAMAGE = 12;
    static final float RADIUS = 8;
    static final float ENEMY_SPEED = 40;
    static final float BULLET_SPEED = 300;
    static final int BULLET_FRAMES = 60;
    static final int LOOT_FRAMES = 90;
    static final int EFFECT_FRAMES = 30;
    static final int FLASH_FRAMES = 5;
    static final float CHILD_OFFSET = 6;

    private static final float CELL = 2 * RADIUS;

    final int enemies;
    final int bullets;
    final int players;
    final float size;

    int frame;
    int shots;
    int bulletsAlive;
    int score;
    int effectsAlive;
    int hits;

    /** Pairs of kind and seed, for the enemies that have died in this frame. */
    int[] fallen = new int[64];

    int fallenCount;

    /** For each sprite: x, y, angle and picture. */
    final float[] drawList;

    int drawn;

    /** What {@link #findAt} found. */
    final long[] found;

    private final int cells;
    private final int[] firstInCell;
    private final int[] nextInCell;
    private final long[] handles;
    private final float[] circles;
    private int listed;

    Arena(int enemies) {
        this.enemies = enemies;
        bullets = enemies / 4;
        players = Math.max(1, enemies / 250);
        size = 40 * (float) Math.sqrt(enemies);
        cells = (int) (size / CELL) + 2;
        firstInCell = new int[cells * cells];
        nextInCell = new int[enemies + 1];
        handles = new long[enemies + 1];
        circles = new float[3 * (enemies + 1)];
        found = new long[enemies];
        drawList = new float[4 * 6 * enemies];
    }

    /** A number from 0 up to 1 that depends on nothing else. */
    static float chance(int seed, int which) {
        int mixed = (seed * 31 + which) * 0x9E3779B9;
        mixed = (mixed ^ (mixed >>> 15)) * 0x85EBCA6B;
        return ((mixed ^ (mixed >>> 13)) >>> 8) / (float) (1 << 24);
    }

    static int pick(int seed, int which, int count) {
        return (int) (chance(seed, which) * count);
    }

    /** A coordinate of a spot in the arena. */
    float spot(int seed, int axis) {
        return chance(seed, axis) * size;
    }

    float playerAt(int number, int axis) {
        return size * (0.1f + 0.8f * chance(-1 - number, axis)) + 60 * (float) Math.sin(frame * DT + axis * 1.57f);
    }

    float inside(float coordinate) {
        return coordinate < 0 ? 0 : coordinate > size ? size : coordinate;
    }

    void beginFrame() {
        frame++;
        drawn = 0;
        listed = 0;
        fallenCount = 0;
        Arrays.fill(firstInCell, 0);
    }

    private int cellAt(float x, float y) {
        return cells * (int) (y / CELL) + (int) (x / CELL);
    }

    void list(long enemy, float x, float y, float radius) {
        int cell = cellAt(x, y);
        handles[++listed] = enemy;
        circles[3 * listed] = x;
        circles[3 * listed + 1] = y;
        circles[3 * listed + 2] = radius;
        nextInCell[listed] = firstInCell[cell];
        firstInCell[cell] = listed;
    }

    /** Counts the enemies of a point's cell that it touches. */
    int findAt(float x, float y) {
        int count = 0;
        for (int at = firstInCell[cellAt(inside(x), inside(y))]; at != 0; at = nextInCell[at]) {
            float dx = circles[3 * at] - x;
            float dy = circles[3 * at + 1] - y;
            if (dx * dx + dy * dy < circles[3 * at + 2] * circles[3 * at + 2]) {
                found[count++] = handles[at];
            }
        }
        hits += count;
        return count;
    }

    void fall(int kind, int seed) {
        if (fallenCount == fallen.length) {
            fallen = Arrays.copyOf(fallen, 2 * fallenCount);
        }
        fallen[fallenCount++] = kind;
        fallen[fallenCount++] = seed + enemies;
    }

    void draw(float x, float y, float angle, int picture) {
        drawList[drawn++] = x;
        drawList[drawn++] = y;
        drawList[drawn++] = angle;
        drawList[drawn++] = (float) picture;
    }
}
