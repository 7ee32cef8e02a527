package dev.diorama.internal.cooked;

import dev.diorama.internal.files.ByteSink;
import dev.diorama.spi.form.FormWriter;
import dev.diorama.spi.form.ValueForm;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Writes the objects of a column as tagged values. Each text is written once, and by its number after that. */
final class BinaryWriter implements FormWriter {
    static final int NULL = 0;
    static final int FALSE = 1;
    static final int TRUE = 2;
    static final int LONG = 3;
    static final int FLOAT = 4;
    static final int DOUBLE = 5;
    static final int TEXT = 6;
    static final int OBJECT = 7;
    static final int ARRAY = 8;
    static final int END = 9;

    private final ByteSink out;
    private final Map<String, Integer> texts = new HashMap<>();

    BinaryWriter(ByteSink out) {
        this.out = out;
    }

    @Override
    public void writeString(String value) {
        out.count(TEXT);
        Integer known = texts.putIfAbsent(value, texts.size() + 1);
        out.count(known == null ? 0 : known);
        if (known == null) {
            out.text(value);
        }
    }

    @Override
    public void name(String name) {
        writeString(name);
    }

    @Override
    public void writeBoolean(boolean value) {
        out.count(value ? TRUE : FALSE);
    }

    @Override
    public void writeLong(long value) {
        out.room(9).put((byte) LONG).putLong(value);
    }

    @Override
    public void writeFloat(float value) {
        out.room(5).put((byte) FLOAT).putFloat(value);
    }

    @Override
    public void writeDouble(double value) {
        out.room(9).put((byte) DOUBLE).putDouble(value);
    }

    @Override
    public void writeBytes(byte[] value) {
        writeString(Base64.getEncoder().encodeToString(value));
    }

    @Override
    public void writeEntity(long stored) {
        writeLong(stored);
    }

    @Override
    public void writeWorldOwned(String field) {
        throw new IllegalStateException("No column holds " + field + ".");
    }

    @Override
    public void beginObject() {
        out.count(OBJECT);
    }

    @Override
    public void endObject() {
        out.count(END);
    }

    @Override
    public void beginArray() {
        out.count(ARRAY);
    }

    @Override
    public void endArray() {
        out.count(END);
    }

    @Override
    public void writeNull() {
        out.count(NULL);
    }

    @Override
    public String keyOf(long stored) {
        return Long.toString(stored);
    }

    @Override
    public <V> Collection<V> inWrittenOrder(Collection<V> items, ValueForm<V> form) {
        return items;
    }

    @Override
    public void noteUnmarked(long value, String field) {}
}
