package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays values out as the format does: two spaces a level and one item a line. Jackson escapes, encodes and buffers
 * them. Half of a scene is the same few keys with their indentation, so each of those is one copy of ready bytes.
 */
public final class Printer implements Closeable {
    private record Key(String name, int depth, SerializableString line) {}

    private final OutputStream stream;
    private final JsonGenerator out;
    private final boolean indents;
    private final @Nullable Key[] keys;

    /** By depth: a line feed and the indentation. */
    private @Nullable SerializableString[] lines = {};

    private int depth;
    private boolean afterItem;
    private boolean afterKey;

    private Printer(OutputStream stream, boolean indents) throws IOException {
        this.stream = stream;
        this.out = Json.generator(stream);
        this.indents = indents;
        this.keys = new Key[indents ? 1024 : 0];
    }

    /** Prints a file, but for its {@link #endFile final newline}. Closing the printer closes the stream. */
    public static Printer of(OutputStream stream) throws IOException {
        return new Printer(stream, true);
    }

    static Printer onOneLine(OutputStream stream) throws IOException {
        return new Printer(stream, false);
    }

    /** Prints more items of the list that this printer is in and has an item of, for {@link #bypass} to take. */
    public Printer continuation(OutputStream elsewhere) throws IOException {
        Printer other = new Printer(elsewhere, indents);
        other.depth = depth;
        other.afterItem = true;
        return other;
    }

    /** The stream, with everything so far written to it, for text that is laid out already. */
    public OutputStream bypass() throws IOException {
        out.flush();
        return stream;
    }

    /** Writes what goes before a value. Each method for a value calls it. */
    public void beginValue() throws IOException {
        if (afterKey) {
            afterKey = false;
        } else if (depth > 0) {
            separate();
            newLine();
        }
        afterItem = true;
    }

    private void separate() throws IOException {
        if (afterItem) {
            out.writeRaw(',');
        }
    }

    private void newLine() throws IOException {
        if (indents) {
            out.writeRaw(line());
        }
    }

    private SerializableString line() {
        if (depth >= lines.length) {
            lines = Arrays.copyOf(lines, depth + 8);
        }
        SerializableString line = lines[depth];
        if (line == null) {
            char[] spaces = new char[2 * depth];
            Arrays.fill(spaces, ' ');
            line = new SerializedString("\n" + new String(spaces));
            lines[depth] = line;
        }
        return line;
    }

    public void key(String name) throws IOException {
        separate();
        afterKey = true;
        int at = (name.hashCode() + 31 * depth) & (keys.length - 1);
        Key known = indents ? keys[at] : null;
        if (known != null && known.depth == depth && known.name.equals(name)) {
            out.writeRaw(known.line);
        } else {
            writeNewKey(name, at);
        }
    }

    private void writeNewKey(String name, int at) throws IOException {
        newLine();
        out.writeString(name);
        out.writeRaw(indents ? ": " : ":");
        if (indents && keys[at] == null && name.chars().allMatch(c -> c >= ' ' && c < 127 && c != '"' && c != '\\')) {
            keys[at] = new Key(name, depth, new SerializedString(line().getValue() + '"' + name + "\": "));
        }
    }

    public void beginObject() throws IOException {
        open('{');
    }

    public void endObject() throws IOException {
        close('}');
    }

    public void beginArray() throws IOException {
        open('[');
    }

    public void endArray() throws IOException {
        close(']');
    }

    private void open(char bracket) throws IOException {
        beginValue();
        // What could not be read back must not be written.
        if (++depth > Json.MAX_DEPTH) {
            throw new StreamConstraintsException("Document nesting depth");
        }
        out.writeRaw(bracket);
        afterItem = false;
    }

    private void close(char bracket) throws IOException {
        depth--;
        if (afterItem) {
            newLine();
        }
        out.writeRaw(bracket);
        afterItem = true;
    }

    public void value(boolean value) throws IOException {
        beginValue();
        out.writeBoolean(value);
    }

    public void value(long value) throws IOException {
        beginValue();
        out.writeNumber(value);
    }

    public void value(String value) throws IOException {
        beginValue();
        out.writeString(value);
    }

    /** Writes {@link Json#text(float)}, as a string if it is no JSON number. */
    public void value(float value) throws IOException {
        beginValue();
        if (NumberText.isSmallWhole(value)) {
            out.writeNumber((int) value);
        } else if (Math.abs(value) >= 1e-3f && Math.abs(value) < 1e7f) {
            // In this range Java lays digits out as JavaScript does.
            out.writeNumber(value);
        } else {
            digits(Json.text(value), Float.isFinite(value));
        }
    }

    /** Writes {@link Json#text(double)}, as a string if it is no JSON number. */
    public void value(double value) throws IOException {
        beginValue();
        if (NumberText.isSmallWhole(value)) {
            out.writeNumber((long) value);
        } else {
            digits(Json.text(value), Double.isFinite(value));
        }
    }

    private void digits(String text, boolean isNumber) throws IOException {
        if (isNumber) {
            out.writeNumber(text);
        } else {
            out.writeString(text);
        }
    }

    /** Writes a tree, with its numbers as they were read. */
    public void value(JsonNode tree) throws IOException {
        switch (tree.getNodeType()) {
            case OBJECT -> {
                beginObject();
                fields(tree);
                endObject();
            }
            case ARRAY -> {
                beginArray();
                for (JsonNode item : tree) {
                    value(item);
                }
                endArray();
            }
            case NUMBER -> number(tree);
            case STRING, BINARY -> value(tree.asText());
            case BOOLEAN -> value(tree.booleanValue());
            default -> {
                beginValue();
                out.writeNull();
            }
        }
    }

    /** Writes an object's keys and values, without its braces. */
    public void fields(JsonNode object) throws IOException {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            key(field.getKey());
            value(field.getValue());
        }
    }

    private void number(JsonNode number) throws IOException {
        if (number.isFloat()) {
            value(number.floatValue());
        } else if (number.isDouble()) {
            value(number.doubleValue());
        } else {
            beginValue();
            out.writeNumber(number.asText());
        }
    }

    public void endFile() throws IOException {
        out.writeRaw('\n');
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
