package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.storage.Page;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a scene file, from which runs of entries can be cut to be parsed elsewhere. It does not parse: it takes
 * an entry to begin wherever a line begins as the first one's does. So a cut is only a guess until it has parsed, and
 * whatever is handed back reaches the file's own parser as if it had never left.
 */
final class EntryCutter extends InputStream {
    /** A run fills a page. */
    static final int RUN_ENTRIES = Page.ROWS;

    /** Room before and after a run's text, for the brackets that make it a document. */
    static final int MARGIN = 2;

    private static final int BLOCK = 1 << 16;
    private static final int HEAD_BLOCK = 512;

    /** Bounds what is held of a file that turns out to have no lines to cut it by. */
    private static final int MAX_RUN_BYTES = 1 << 24;

    /** How many words are scanned at once: few enough that a byte can count them. */
    private static final int STRIDE = 248;

    private static final long EACH_BYTE = 0x0101010101010101L;

    /**
     * Some entries, each followed by a comma.
     *
     * @param end where their text ends in the bytes; it begins at {@link #MARGIN}
     * @param linesBefore how many line feeds lie between the list's opening bracket and that text
     * @param lines how many are in it
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Cut(byte[] bytes, int end, int linesBefore, int lines) {}

    private final long[] words = new long[STRIDE];
    private final long[] wordsAhead = new long[STRIDE];
    private final PushbackInputStream head;
    private InputStream rest;

    /** Whether the parser has been given nothing beyond an opening bracket until it asked again. */
    private boolean stopsAtBrackets = true;

    private long bytesLeft = Json.MAX_FILE_BYTES;

    /** From {@link #MARGIN} to {@link #filled}: what has been read and not cut. */
    private byte[] buffer = {};

    private int filled = MARGIN;
    private int linesCut;

    /** How far an entry's brace is from the line feed before it. */
    private int indent;

    private int scanned;
    private int entries;
    private int lines;

    EntryCutter(InputStream file) {
        head = new PushbackInputStream(file, HEAD_BLOCK);
        rest = head;
    }

    @Override
    public int read() throws IOException {
        return rest.read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        stopsAtBrackets &= Json.MAX_FILE_BYTES - bytesLeft < MAX_RUN_BYTES;
        int count = stopsAtBrackets ? readToBracket(into, offset, length) : rest.read(into, offset, length);
        bytesLeft -= Math.max(0, count);
        if (bytesLeft < 0) {
            throw new StreamConstraintsException("Document length");
        }
        return count;
    }

    private int readToBracket(byte[] into, int offset, int length) throws IOException {
        int count = head.read(into, offset, Math.min(length, HEAD_BLOCK));
        for (int taken = 1; taken < count; taken++) {
            if (into[offset + taken - 1] == '[') {
                head.unread(into, offset + taken, count - taken);
                return taken;
            }
        }
        return count;
    }

    @Override
    public int available() throws IOException {
        return rest.available();
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }

    /** Takes over from a parser that is at a list's opening bracket. False if it has read on, or does not read bytes. */
    boolean takeOver(JsonParser parser) throws IOException {
        boolean possible = stopsAtBrackets && parser.currentLocation().getByteOffset() >= 0;
        stopsAtBrackets = false;
        if (!possible) {
            return false;
        }
        readBlock();
        int at = MARGIN;
        int lineFeed = -1;
        for (; at < filled && buffer[at] >= 0 && buffer[at] <= ' '; at++) {
            lineFeed = buffer[at] == '\n' ? at : lineFeed;
        }
        indent = lineFeed >= 0 && at < filled && buffer[at] == '{' ? at - lineFeed : 0;
        return true;
    }

    /** The next run, or null if no more can be cut. {@code spare} may be the bytes of a run that is done with. */
    @Nullable
    Cut next(byte[] spare) throws IOException {
        scanned = MARGIN;
        entries = 0;
        lines = 0;
        int end = indent == 0 ? -1 : findEnd();
        while (end < 0 && indent != 0 && filled < MAX_RUN_BYTES && readBlock()) {
            end = findEnd();
        }
        if (end < 0 || !endsInComma(end)) {
            return null;
        }
        Cut cut = new Cut(buffer, end, linesCut, lines);
        buffer = spare.length >= buffer.length ? spare : new byte[buffer.length];
        linesCut += lines;
        System.arraycopy(cut.bytes, end, buffer, MARGIN, filled - end);
        filled += MARGIN - end;
        return cut;
    }

    private boolean readBlock() throws IOException {
        if (buffer.length - filled < BLOCK) {
            buffer = Arrays.copyOf(buffer, Math.max(filled + BLOCK, buffer.length + buffer.length / 2));
        }
        int count = read(buffer, filled, BLOCK);
        filled += Math.max(0, count);
        return count >= 0;
    }

    /** The line feed before the entry that follows a whole run, or -1. */
    private int findEnd() {
        int last = filled - indent;
        while (scanned + STRIDE * Long.BYTES <= last && passStride()) {
            scanned += STRIDE * Long.BYTES;
        }
        if (scanned + STRIDE * Long.BYTES > last) {
            return -1;
        }
        for (int at = scanned; ; at++) {
            if (buffer[at] == '\n') {
                if (buffer[at + indent] == '{' && entries++ == RUN_ENTRIES) {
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
        if (entries + sumOfBytes(starts) > RUN_ENTRIES) {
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

    private boolean endsInComma(int end) {
        return buffer[buffer[end - 1] == '\r' ? end - 2 : end - 1] == ',';
    }

    /** Ends the cutting. The parser reads on with the latest cuts, if they were not parsed, and then the rest. */
    void handBack(List<Cut> unparsed) {
        putBack(buffer, filled);
        for (int at = unparsed.size() - 1; at >= 0; at--) {
            putBack(unparsed.get(at).bytes, unparsed.get(at).end);
        }
    }

    private void putBack(byte[] bytes, int end) {
        rest = new SequenceInputStream(new ByteArrayInputStream(bytes, MARGIN, end - MARGIN), rest);
        bytesLeft += end - MARGIN;
    }
}
