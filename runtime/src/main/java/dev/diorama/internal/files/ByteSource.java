package dev.diorama.internal.files;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads what {@link ByteSink} wrote. It throws past the end, and allocates no more than the bytes could fill. */
public final class ByteSource {
    private final byte[] bytes;
    private final ByteBuffer wide;
    private final int end;
    private int position;

    public ByteSource(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.wide = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.position = start;
        this.end = end;
    }

    /** Passes some bytes, and gives where they begin. */
    private int take(long count) {
        if (count < 0 || count > end - position) {
            throw new IndexOutOfBoundsException("The data ends early.");
        }
        position += (int) count;
        return position - (int) count;
    }

    public int peek() {
        return bytes[position];
    }

    public int count() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = bytes[take(1)];
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** How many items follow, each of which takes at least some bytes. */
    public int size(int bytesEach) {
        int size = count();
        position = take((long) size * bytesEach);
        return size;
    }

    public boolean flag() {
        return count() != 0;
    }

    public long readLong() {
        return wide.getLong(take(8));
    }

    public int readInt() {
        return wide.getInt(take(4));
    }

    public String text() {
        int header = count();
        if ((header & 1) == 0) {
            return new String(bytes, take(header >>> 1), header >>> 1, StandardCharsets.ISO_8859_1);
        }
        return view(header >>> 1, 2).asCharBuffer().subSequence(0, header >>> 1).toString();
    }

    public int[] ints() {
        int[] values = new int[size(4)];
        numbers(values, 0, values.length);
        return values;
    }

    private ByteBuffer view(int count, int bytesEach) {
        return ByteBuffer.wrap(bytes, take((long) count * bytesEach), count * bytesEach)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Fills a stretch of an array of any primitive. */
    public void numbers(Object array, int from, int count) {
        if (array instanceof float[] floats) {
            view(count, 4).asFloatBuffer().get(floats, from, count);
        } else if (array instanceof int[] ints) {
            view(count, 4).asIntBuffer().get(ints, from, count);
        } else if (array instanceof long[] longs) {
            view(count, 8).asLongBuffer().get(longs, from, count);
        } else if (array instanceof double[] doubles) {
            view(count, 8).asDoubleBuffer().get(doubles, from, count);
        } else if (array instanceof short[] shorts) {
            view(count, 2).asShortBuffer().get(shorts, from, count);
        } else if (array instanceof char[] chars) {
            view(count, 2).asCharBuffer().get(chars, from, count);
        } else if (array instanceof boolean[] flags) {
            for (int at = from; at < from + count; at++) {
                flags[at] = flag();
            }
        } else {
            view(count, 1).get((byte[]) array, from, count);
        }
    }
}
