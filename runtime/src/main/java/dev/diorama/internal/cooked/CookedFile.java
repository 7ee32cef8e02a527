package dev.diorama.internal.cooked;

import dev.diorama.internal.files.ByteSink;
import dev.diorama.internal.files.ByteSource;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.snapshot.SceneFileWatch;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The envelope of a cooked scene: a header, the columns, and the scene's JSON, deflated. The header never changes, so any
 * later version can find that source.
 */
public final class CookedFile {
    /** Follows the name of the scene's JSON. */
    public static final String ENDING = ".cooked";

    /** Of the columns. A file with another is read from its source. */
    private static final int VERSION = 1;

    /** "DIORAMAC". */
    private static final long MAGIC = 0x43414D41524F4944L;

    private static final int HEADER = 36;
    private static final int FIRST_BUFFER = 1 << 20;

    private final int version;
    private final byte[] columns;
    private final byte[] deflated;
    private final int sourceCrc;
    private final int sourceLength;

    private CookedFile(int version, byte[] columns, byte[] deflated, int sourceCrc, int sourceLength) {
        this.version = version;
        this.columns = columns;
        this.deflated = deflated;
        this.sourceCrc = sourceCrc;
        this.sourceLength = sourceLength;
    }

    static int crcOf(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    static byte[] write(byte[] columns, byte[] source) throws IOException {
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        rest.write(columns);
        try (OutputStream deflated = new DeflaterOutputStream(rest)) {
            deflated.write(source);
        }
        byte[] body = rest.toByteArray();
        ByteSink out = new ByteSink();
        out.room(HEADER)
                .putLong(MAGIC)
                .putInt(VERSION)
                .putInt(body.length)
                .putInt(columns.length)
                .putInt(crcOf(body, body.length))
                .putInt(crcOf(source, source.length))
                .putInt(source.length);
        out.room(Integer.BYTES).putInt(crcOf(out.toArray(), HEADER - Integer.BYTES));
        out.room(body.length).put(body);
        return out.toArray();
    }

    /** Reads and checks a whole file, and closes the stream. */
    static CookedFile read(String file, InputStream stream) throws IOException {
        try (DataInputStream in = new DataInputStream(stream)) {
            byte[] header = new byte[HEADER];
            in.readFully(header);
            ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
            require(
                    fields.getLong() == MAGIC
                            && fields.getInt(HEADER - Integer.BYTES) == crcOf(header, HEADER - Integer.BYTES),
                    file);
            int version = fields.getInt();
            int length = fields.getInt();
            int columnsLength = fields.getInt();
            require(columnsLength >= 0 && columnsLength <= length, file);
            CRC32 crc = new CRC32();
            byte[] columns = readPart(in, columnsLength, crc);
            byte[] deflated = readPart(in, length - columnsLength, crc);
            require(fields.getInt() == (int) crc.getValue() && in.read() < 0, file);
            return new CookedFile(version, columns, deflated, fields.getInt(), fields.getInt());
        } catch (EOFException cutShort) {
            throw damaged(file);
        }
    }

    /** The buffer grows with what really comes, whatever length the header claims. */
    private static byte[] readPart(DataInputStream in, int length, CRC32 crc) throws IOException {
        byte[] body = new byte[Math.min(length, Math.max(FIRST_BUFFER, in.available()))];
        for (int filled = 0; filled < length; ) {
            if (filled == body.length) {
                body = Arrays.copyOf(body, (int) Math.min(length, 4L * filled));
            }
            // A file's channel copies through a buffer as large as the request.
            int count = Math.min(body.length - filled, 1 << 17);
            in.readFully(body, filled, count);
            crc.update(body, filled, count);
            filled += count;
        }
        return body;
    }

    private static void require(boolean holds, String file) {
        if (!holds) {
            throw damaged(file);
        }
    }

    private static ProblemException damaged(String file) {
        return new ProblemException(
                "damaged-scene",
                Place.of(file),
                "This cooked scene is damaged or cut short. Package it again, and copy it as a binary file.");
    }

    /** Null if this version cannot read them, or there are none. */
    @Nullable
    ByteSource columns() {
        return version == VERSION && columns.length > 0 ? new ByteSource(columns, 0, columns.length) : null;
    }

    /** The checksum that the JSON would have as a file. */
    public String sourceChecksum() {
        return SceneFileWatch.checksumOf(Integer.toUnsignedLong(sourceCrc), sourceLength);
    }

    /** Opens the JSON, and holds on to nothing else of the file. */
    public SceneReader.Opener source() {
        byte[] held = deflated;
        return () -> new InflaterInputStream(new ByteArrayInputStream(held));
    }
}
