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

    /**
     * Some entries, each followed by a comma.
     *
     * @param end where their text ends in the bytes; it begins at {@link #MARGIN}
     * @param linesBefore how many line feeds lie between the list's opening bracket and that text
     * @param lines how many are in it
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Cut(byte[] bytes, int end, int linesBefore, int lines) {}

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
        RunScanner scanner = new RunScanner(indent);
        int end = indent == 0 ? -1 : scanner.findEnd(buffer, filled);
        while (end < 0 && indent != 0 && filled < MAX_RUN_BYTES && readBlock()) {
            end = scanner.findEnd(buffer, filled);
        }
        if (end < 0 || !endsInComma(end)) {
            return null;
        }
        Cut cut = new Cut(buffer, end, linesCut, scanner.lines());
        buffer = spare.length >= buffer.length ? spare : new byte[buffer.length];
        linesCut += cut.lines;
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
