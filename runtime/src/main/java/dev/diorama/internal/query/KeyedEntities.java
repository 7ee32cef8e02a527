package dev.diorama.internal.query;

import dev.diorama.internal.storage.Storage;
import java.util.Arrays;

/** Entities with sort keys, in arrays that are reused so that a steady frame allocates nothing. */
final class KeyedEntities {
    /** Runs of this length are sorted by insertion before any merging. */
    private static final int RUN = 8;

    long[] entities = new long[16];
    long[] keys = new long[16];
    int size;

    private final Storage storage;

    KeyedEntities(Storage storage) {
        this.storage = storage;
    }

    /** A number that sorts as {@link Double#compare} does, but with one zero. */
    static long sortable(double key) {
        long bits = Double.doubleToLongBits(key + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    void add(long entity, long key) {
        makeRoom(size + 1);
        entities[size] = entity;
        keys[size++] = key;
    }

    private void makeRoom(int count) {
        if (count > keys.length) {
            entities = Arrays.copyOf(entities, count + count / 2);
            keys = Arrays.copyOf(keys, entities.length);
        }
    }

    boolean ranksBefore(long entity, long other) {
        long rank = storage.rank(entity);
        long otherRank = storage.rank(other);
        return rank != otherRank ? rank < otherRank : (int) entity < (int) other;
    }

    private boolean precedes(int at, KeyedEntities others, int other) {
        return keys[at] != others.keys[other]
                ? keys[at] < others.keys[other]
                : ranksBefore(entities[at], others.entities[other]);
    }

    /** A merge sort that is quick on what is nearly in order. The JDK sorts by a comparator only when it can box. */
    void sort(KeyedEntities scratch) {
        scratch.makeRoom(size);
        for (int at = 1; at < size; at++) {
            for (int hole = at; hole % RUN != 0 && precedes(hole, this, hole - 1); hole--) {
                long entity = entities[hole];
                long key = keys[hole];
                take(hole, this, hole - 1);
                entities[hole - 1] = entity;
                keys[hole - 1] = key;
            }
        }
        for (int width = RUN; width < size; width *= 2) {
            for (int middle = width; middle < size; middle += 2 * width) {
                mergeRuns(middle - width, middle, Math.min(middle + width, size), scratch);
            }
        }
    }

    /** Touches only the stretch in which the two runs overlap. */
    private void mergeRuns(int start, int middle, int end, KeyedEntities scratch) {
        int first = middle;
        while (first > start && precedes(middle, this, first - 1)) {
            first--;
        }
        scratch.take(0, this, first, middle - first);
        int right = middle;
        for (int left = 0, to = first; left < middle - first; to++) {
            if (right < end && precedes(right, scratch, left)) {
                take(to, this, right++);
            } else {
                take(to, scratch, left++);
            }
        }
    }

    /** Becomes the two lists merged, each of which is in order. */
    void merge(KeyedEntities many, KeyedEntities few) {
        size = many.size + few.size;
        makeRoom(size);
        int from = 0;
        for (int at = 0; at < few.size; at++) {
            for (; from < many.size && many.precedes(from, few, at); from++) {
                take(from + at, many, from);
            }
            take(from + at, few, at);
        }
        take(from + few.size, many, from, many.size - from);
    }

    private void take(int to, KeyedEntities source, int from) {
        entities[to] = source.entities[from];
        keys[to] = source.keys[from];
    }

    private void take(int to, KeyedEntities source, int from, int count) {
        System.arraycopy(source.entities, from, entities, to, count);
        System.arraycopy(source.keys, from, keys, to, count);
    }
}
