package dev.diorama.serialize;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Json;
import dev.diorama.format.JsonTrees;
import com.fasterxml.jackson.core.io.SerializedString;
import org.jspecify.annotations.Nullable;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Streams values to a generator. An I/O failure crosses generated code unchecked, and the scene writer unwraps it. */
final class TextOutput extends Output {
    private final JsonGenerator out;
    /** The same few names make up a third of a scene, so each is escaped and encoded once. */
    private final @Nullable SerializedString[] encodedNames = new SerializedString[4096];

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
        int at = name.hashCode() & (encodedNames.length - 1);
        SerializedString known = encodedNames[at];
        SerializedString encoded = known != null && known.getValue().equals(name) ? known : encode(name, at);
        io(() -> {
            if (encoded == null) {
                out.writeFieldName(name);
            } else {
                out.writeFieldName(encoded);
            }
        });
    }

    /** Null for a name beyond ASCII, which only the generator escapes as the format wants. */
    private @Nullable SerializedString encode(String name, int at) {
        return name.chars().allMatch(c -> c >= ' ' && c < 127) ? encodedNames[at] = new SerializedString(name) : null;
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
