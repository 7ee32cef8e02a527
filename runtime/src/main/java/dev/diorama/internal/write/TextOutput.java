package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.Printer;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Streams values to a printer. An I/O failure crosses generated code unchecked, and the entry printer unwraps it. */
final class TextOutput extends Output {
    private final Printer out;

    TextOutput(Printer out) {
        this.out = out;
    }

    @Override
    public void writeTree(JsonNode tree) {
        try {
            out.value(tree);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void name(String name) {
        try {
            out.key(name);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeBoolean(boolean value) {
        try {
            out.value(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeLong(long value) {
        try {
            out.value(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeFloat(float value) {
        try {
            out.value(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeDouble(double value) {
        try {
            out.value(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeString(String value) {
        try {
            out.value(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void beginObject() {
        try {
            out.beginObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void endObject() {
        try {
            out.endObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void beginArray() {
        try {
            out.beginArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void endArray() {
        try {
            out.endArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
