package dev.diorama.internal.storage.sets;

import java.util.Arrays;

/** A growable list of handles or slots that does not box. */
public final class LongList {
    private long[] items = new long[8];
    private int size;

    public void add(long item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    public long get(int index) {
        return items[index];
    }

    public void set(int index, long item) {
        items[index] = item;
    }

    public long removeLast() {
        return items[--size];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void copyFrom(LongList other) {
        size = 0;
        for (int at = 0; at < other.size; at++) {
            add(other.items[at]);
        }
    }

    public void sort() {
        Arrays.sort(items, 0, size);
    }

    public long[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
