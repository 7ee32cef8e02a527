package dev.diorama.serialize;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Json;
import dev.diorama.format.JsonTrees;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Streams values to a generator. An I/O failure crosses generated code unchecked, and the scene writer unwraps it. */
final class TextOutput extends Output {
    private final JsonGenerator out;

    TextOutput(JsonGenerator out) {
        this.out = out;
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void io(Step step) {
        try {
            step.run();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    void writeTree(JsonNode tree) {
        io(() -> JsonTrees.write(out, tree));
    }

    @Override
    public void name(String name) {
        io(() -> out.writeFieldName(name));
    }

    @Override
    public void writeBoolean(boolean value) {
        io(() -> out.writeBoolean(value));
    }

    @Override
    public void writeLong(long value) {
        io(() -> out.writeNumber(value));
    }

    @Override
    public void writeFloat(float value) {
        io(() -> Json.write(out, value));
    }

    @Override
    public void writeDouble(double value) {
        io(() -> Json.write(out, value));
    }

    @Override
    public void writeString(String value) {
        io(() -> out.writeString(value));
    }

    @Override
    public void beginObject() {
        io(out::writeStartObject);
    }

    @Override
    public void endObject() {
        io(out::writeEndObject);
    }

    @Override
    public void beginArray() {
        io(out::writeStartArray);
    }

    @Override
    public void endArray() {
        io(out::writeEndArray);
    }
}
