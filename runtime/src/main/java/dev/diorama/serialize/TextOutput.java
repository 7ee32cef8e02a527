package dev.diorama.serialize;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.format.Json;
import dev.diorama.format.JsonTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Streams values to a generator. An I/O failure crosses generated code unchecked, and the scene writer unwraps it. */
final class TextOutput extends Output {
    private final JsonGenerator out;
    /** The same few names make up a third of a scene, so each is escaped and encoded once. */
    private final @Nullable SerializedString[] encodedNames = new SerializedString[4096];

    TextOutput(JsonGenerator out) {
        this.out = out;
    }

    @Override
    void writeTree(JsonNode tree) {
        try {
            JsonTrees.write(out, tree);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void name(String name) {
        int at = name.hashCode() & (encodedNames.length - 1);
        SerializedString known = encodedNames[at];
        SerializedString encoded = known != null && known.getValue().equals(name) ? known : encode(name, at);
        try {
            if (encoded == null) {
                out.writeFieldName(name);
            } else {
                out.writeFieldName(encoded);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Null for a name beyond ASCII, which only the generator escapes as the format wants. */
    private @Nullable SerializedString encode(String name, int at) {
        encodedNames[at] = name.chars().allMatch(c -> c >= ' ' && c < 127) ? new SerializedString(name) : null;
        return encodedNames[at];
    }

    @Override
    public void writeBoolean(boolean value) {
        try {
            out.writeBoolean(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeLong(long value) {
        try {
            out.writeNumber(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeFloat(float value) {
        try {
            Json.write(out, value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeDouble(double value) {
        try {
            Json.write(out, value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void writeString(String value) {
        try {
            out.writeString(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void beginObject() {
        try {
            out.writeStartObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void endObject() {
        try {
            out.writeEndObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void beginArray() {
        try {
            out.writeStartArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void endArray() {
        try {
            out.writeEndArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
