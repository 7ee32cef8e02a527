package dev.diorama.internal.files;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.function.ObjIntConsumer;

/** What Android's older streams lack. */
public final class Streams {
    public static final int BUFFER = 1 << 13;

    private Streams() {}

    /** Whether opening a file failed because there is none. */
    public static boolean isAbsence(Throwable failure) {
        return failure instanceof NoSuchFileException || failure instanceof FileNotFoundException;
    }

    /** Reads a stream to its end, and closes it. */
    public static byte[] readAll(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        forEachBlock(in, (block, length) -> bytes.write(block, 0, length));
        return bytes.toByteArray();
    }

    /** Shows each block of a stream with its length, and closes the stream. */
    public static void forEachBlock(InputStream in, ObjIntConsumer<byte[]> action) throws IOException {
        try (in) {
            byte[] block = new byte[BUFFER];
            for (int length = in.read(block); length >= 0; length = in.read(block)) {
                action.accept(block, length);
            }
        }
    }
}
