package dev.diorama.trait;

import dev.diorama.spi.Columns;
import org.jspecify.annotations.Nullable;

/**
 * Reads saved values. Each call takes one whole value. When that value has the wrong type, the reader reports it,
 * keeps it for the next save and returns the fallback.
 */
public interface ValueReader {
    /** Reads {@code true} or {@code false}. */
    boolean readBoolean(boolean fallback);

    /** Reads a whole number from {@code min} to {@code max}, as for a {@code byte} or {@code short}. */
    int readInt(int fallback, int min, int max);

    /** Reads a whole number that fits an {@code int}. */
    default int readInt(int fallback) {
        return readInt(fallback, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Reads a whole number, exactly. */
    long readLong(long fallback);

    /** Reads a number, or {@code "NaN"}, {@code "Infinity"} or {@code "-Infinity"}. */
    float readFloat(float fallback);

    /** Reads a number, or {@code "NaN"}, {@code "Infinity"} or {@code "-Infinity"}. */
    double readDouble(double fallback);

    /** Reads a string of one UTF-16 unit. */
    char readChar(char fallback);

    /** Reads a string. */
    String readString(String fallback);

    /** Reads a Base64 string. */
    byte[] readBytes(byte[] fallback);

    /** Reads a colour, as a number or as {@code "#rrggbb"}. */
    int readRgb(int fallback);

    /** Reads one of {@code names} and gives its index. */
    int readEnum(FieldNames names, int fallback);

    /** For generated code: reads a reference as a token, which {@link Columns#remap} later turns into a handle. */
    long readEntity(long fallback);

    /** For generated code: reads the {@code @WorldOwned} field of this name into the world. */
    void readWorldOwned(String field);

    /** Enters an object; false if the value was something else and has been passed over. */
    boolean beginObject();

    /**
     * Moves to the value of the object's next field among {@code names} and gives its index, or leaves the object and
     * gives -1. Other fields are reported and kept.
     */
    int nextField(FieldNames names);

    /** Moves to the value of the object's next key, or leaves the object and gives null. */
    @Nullable
    String nextKey();

    /** Enters an array; false if the value was something else and has been passed over. */
    boolean beginArray();

    /** Moves to the array's next item, or leaves the array and gives false. */
    boolean nextItem();
}
