package dev.diorama.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Two spaces a level and one item a line. Each separator is a single copy of ready bytes. */
final class Indenter implements PrettyPrinter {
    private static final SerializableString COLON = new SerializedString(": ");
    private static final List<SerializableString> LINES = indents("\n");
    private static final List<SerializableString> NEXT_LINES = indents(",\n");

    private int depth;

    private static List<SerializableString> indents(String start) {
        List<SerializableString> indents = new ArrayList<>();
        StringBuilder line = new StringBuilder(start);
        for (int depth = 0; depth <= SceneFormat.MAX_JSON_DEPTH; depth++) {
            indents.add(new SerializedString(line.toString()));
            line.append("  ");
        }
        return List.copyOf(indents);
    }

    @Override
    public void writeRootValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw('\n');
    }

    @Override
    public void writeStartObject(JsonGenerator out) throws IOException {
        out.writeRaw('{');
        depth++;
    }

    @Override
    public void beforeObjectEntries(JsonGenerator out) throws IOException {
        out.writeRaw(LINES.get(depth));
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw(COLON);
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
        out.writeRaw(NEXT_LINES.get(depth));
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) throws IOException {
        close(out, entries, '}');
    }

    @Override
    public void writeStartArray(JsonGenerator out) throws IOException {
        out.writeRaw('[');
        depth++;
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) throws IOException {
        out.writeRaw(LINES.get(depth));
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
        out.writeRaw(NEXT_LINES.get(depth));
    }

    @Override
    public void writeEndArray(JsonGenerator out, int items) throws IOException {
        close(out, items, ']');
    }

    private void close(JsonGenerator out, int count, char bracket) throws IOException {
        depth--;
        if (count > 0) {
            out.writeRaw(LINES.get(depth));
        }
        out.writeRaw(bracket);
    }
}
