package dev.diorama.internal.files;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes what {@link ByteSource} reads. */
public final class ByteSink {
    private ByteBuffer bytes = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

    /** Makes room for some bytes, which the caller puts at once. */
    public ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            int size = Math.addExact(bytes.position(), count);
            bytes = ByteBuffer.allocate(Math.max(size, size + size / 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(toArray());
        }
        return bytes;
    }

    /** A number that is not negative, in fewer bytes the smaller it is. */
    public void count(int value) {
        for (; value >= 0x80; value >>>= 7) {
            room(1).put((byte) (value | 0x80));
        }
        room(1).put((byte) value);
    }

    public void flag(boolean value) {
        count(value ? 1 : 0);
    }

    /** As its UTF-16 units, so that half a surrogate pair survives. */
    public void text(String text) {
        boolean isNarrow = text.chars().allMatch(unit -> unit <= 0xFF);
        count(2 * text.length() + (isNarrow ? 0 : 1));
        for (int at = 0; at < text.length(); at++) {
            if (isNarrow) {
                room(1).put((byte) text.charAt(at));
            } else {
                room(2).putChar(text.charAt(at));
            }
        }
    }

    public void ints(int[] values) {
        count(values.length);
        numbers(values, 0, values.length);
    }

    /** A stretch of an array of any primitive. */
    public void numbers(Object array, int from, int count) {
        for (int at = from; at < from + count; at++) {
            if (array instanceof float[] floats) {
                room(4).putFloat(floats[at]);
            } else if (array instanceof int[] ints) {
                room(4).putInt(ints[at]);
            } else if (array instanceof long[] longs) {
                room(8).putLong(longs[at]);
            } else if (array instanceof double[] doubles) {
                room(8).putDouble(doubles[at]);
            } else if (array instanceof short[] shorts) {
                room(2).putShort(shorts[at]);
            } else if (array instanceof char[] chars) {
                room(2).putChar(chars[at]);
            } else if (array instanceof boolean[] flags) {
                flag(flags[at]);
            } else {
                room(1).put(((byte[]) array)[at]);
            }
        }
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(bytes.array(), bytes.arrayOffset(), bytes.position());
    }
}
