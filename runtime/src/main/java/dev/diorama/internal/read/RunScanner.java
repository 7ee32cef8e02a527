package dev.diorama.internal.read;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Finds where one run of entries ends, by counting the lines that begin as an entry does. */
final class RunScanner {
    /** How many words are scanned at once: few enough that a byte can count them. */
    private static final int STRIDE = 248;

    private static final long EACH_BYTE = 0x0101010101010101L;

    private final long[] words = new long[STRIDE];
    private final long[] wordsAhead = new long[STRIDE];
    private final int indent;
    private byte[] buffer = {};
    private int scanned = EntryCutter.MARGIN;
    private int entries;
    private int lines;

    /** {@code indent} is how far an entry's brace is from the line feed before it. */
    RunScanner(int indent) {
        this.indent = indent;
    }

    /** How many line feeds it has passed. */
    int lines() {
        return lines;
    }

    /** The line feed before the entry that follows a whole run, or -1. A later call, with more text, goes on from there. */
    int findEnd(byte[] text, int filled) {
        buffer = text;
        int last = filled - indent;
        while (scanned + STRIDE * Long.BYTES <= last && passStride()) {
            scanned += STRIDE * Long.BYTES;
        }
        if (scanned + STRIDE * Long.BYTES > last) {
            return -1;
        }
        for (int at = scanned; ; at++) {
            if (buffer[at] == '\n') {
                if (buffer[at + indent] == '{' && entries++ == EntryCutter.RUN_ENTRIES) {
                    return at;
                }
                lines++;
            }
        }
    }

    /** Counts the lines and entries of the next bytes, eight at a time and with no branch, unless the run ends there. */
    private boolean passStride() {
        long[] here = wordsAt(scanned, words);
        long[] ahead = wordsAt(scanned + indent, wordsAhead);
        long feeds = 0;
        long starts = 0;
        for (int at = 0; at < STRIDE; at++) {
            long notFeed = here[at] ^ (EACH_BYTE * '\n');
            feeds += zeroBytes(notFeed);
            starts += zeroBytes(notFeed | (ahead[at] ^ (EACH_BYTE * '{')));
        }
        if (entries + sumOfBytes(starts) > EntryCutter.RUN_ENTRIES) {
            return false;
        }
        entries += sumOfBytes(starts);
        lines += sumOfBytes(feeds);
        return true;
    }

    private long[] wordsAt(int offset, long[] into) {
        ByteBuffer.wrap(buffer, offset, STRIDE * Long.BYTES)
                .order(ByteOrder.nativeOrder())
                .asLongBuffer()
                .get(into);
        return into;
    }

    /** 1 in each byte that is 0 in the word, and 0 in the others. */
    private static long zeroBytes(long word) {
        long low = EACH_BYTE * 0x7f;
        return ~(((word & low) + low) | word | low) >>> 7;
    }

    private static int sumOfBytes(long word) {
        int sum = 0;
        for (long rest = word; rest != 0; rest >>>= Byte.SIZE) {
            sum += (int) rest & 0xff;
        }
        return sum;
    }
}
