package dev.diorama.serialize;

import java.io.InputStream;
import java.util.Arrays;

/** Stands for the lines ahead of a part of a file, so that findings in the part give lines of the whole. */
final class BlankLines extends InputStream {
    private int left;

    BlankLines(int count) {
        this.left = count;
    }

    @Override
    public int read() {
        if (left == 0) {
            return -1;
        }
        left--;
        return '\n';
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (left == 0) {
            return -1;
        }
        int count = Math.min(left, length);
        Arrays.fill(into, offset, offset + count, (byte) '\n');
        left -= count;
        return count;
    }
}
