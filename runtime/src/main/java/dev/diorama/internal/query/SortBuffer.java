package dev.diorama.internal.query;

import java.util.Arrays;

/** Sorts entities by key and then order, reusing its arrays so that a steady frame allocates nothing. */
public final class SortBuffer {
    private long[] entities = new long[16];
    private double[] keys = new double[16];
    private long[] orders = new long[16];
    private int[] sorted = new int[16];
    private int[] scratch = new int[16];
    private int size;

    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    public void add(long entity, double key, long order) {
        if (size == entities.length) {
            entities = Arrays.copyOf(entities, size * 2);
            keys = Arrays.copyOf(keys, size * 2);
            orders = Arrays.copyOf(orders, size * 2);
            sorted = Arrays.copyOf(sorted, size * 2);
            scratch = new int[size * 2];
        }
        entities[size] = entity;
        // Adding 0 turns -0 into 0, which would otherwise sort apart.
        keys[size] = key + 0.0;
        orders[size] = order;
        sorted[size] = size;
        size++;
    }

    public long entity(int rank) {
        return entities[sorted[rank]];
    }

    /** A bottom-up merge sort, since the JDK sorts by a comparator only when it can box. */
    public void sort() {
        for (int width = 1; width < size; width *= 2) {
            for (int start = 0; start < size; start += 2 * width) {
                merge(start, Math.min(start + width, size), Math.min(start + 2 * width, size));
            }
            int[] merged = scratch;
            scratch = sorted;
            sorted = merged;
        }
    }

    private void merge(int start, int middle, int end) {
        int left = start;
        int right = middle;
        for (int at = start; at < end; at++) {
            boolean takeLeft = right == end || (left < middle && !precedes(sorted[right], sorted[left]));
            scratch[at] = takeLeft ? sorted[left++] : sorted[right++];
        }
    }

    private boolean precedes(int a, int b) {
        int byKey = Double.compare(keys[a], keys[b]);
        return byKey != 0 ? byKey < 0 : orders[a] < orders[b];
    }
}
