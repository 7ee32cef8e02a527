package dev.diorama.internal.storage.sets;

import dev.diorama.internal.storage.Page;

/** One bit per row of a page, as {@link Page#WORDS} words. */
public final class Bits {
    private Bits() {}

    public static long[] create() {
        return new long[Page.WORDS];
    }

    public static boolean get(long[] bits, int row) {
        return (bits[row >>> 6] & (1L << row)) != 0;
    }

    public static void set(long[] bits, int row) {
        bits[row >>> 6] |= 1L << row;
    }

    public static void clear(long[] bits, int row) {
        bits[row >>> 6] &= ~(1L << row);
    }

    public static void put(long[] bits, int row, boolean value) {
        if (value) {
            set(bits, row);
        } else {
            clear(bits, row);
        }
    }

    /** The first set row at or after {@code from}, or -1. */
    public static int next(long[] bits, int from) {
        for (int word = from >>> 6; word < bits.length; word++) {
            long rest = word == from >>> 6 ? bits[word] & (-1L << from) : bits[word];
            if (rest != 0) {
                return lowest(word, rest);
            }
        }
        return -1;
    }

    /** The row of the lowest set bit of a word. */
    public static int lowest(int word, long bits) {
        return word << 6 | Long.numberOfTrailingZeros(bits);
    }
}
