package dev.diorama.trait;

/** Writes saved values in the forms that {@link ValueReader} reads. */
public interface ValueWriter {
    /** Writes the name of the next value in an object. */
    void name(String name);

    /** Writes {@code true} or {@code false}. */
    void writeBoolean(boolean value);

    /** Writes a whole number or a colour. */
    void writeLong(long value);

    /** Writes the shortest text that reads back as this {@code float}. */
    void writeFloat(float value);

    /** Writes the shortest text that reads back as this {@code double}. */
    void writeDouble(double value);

    /** Writes a string, a {@code char} or an enum constant's saved name. */
    void writeString(String value);

    /** Writes a Base64 string. */
    void writeBytes(byte[] value);

    /** For generated code: writes a reference as its column stores it. */
    void writeEntity(long stored);

    /** For generated code: writes the value of the {@code @WorldOwned} field of this name. */
    void writeWorldOwned(String field);

    /** Opens an object. */
    void beginObject();

    /** Closes an object. */
    void endObject();

    /** Opens an array. */
    void beginArray();

    /** Closes an array. */
    void endArray();
}
