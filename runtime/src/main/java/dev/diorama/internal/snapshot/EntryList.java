package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.json.Printer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * Where each entry lies in a scene that the writer laid out. Equal entities have equal text. It holds no object per entry,
 * since the collector would copy those while the game waits.
 */
final class EntryList {
    /** Every other key. */
    final ObjectNode header = JsonTrees.object();

    /** Each entry's start and end. */
    private int[] bounds = new int[16];

    private int size;

    private EntryList() {}

    static EntryList of(byte[] scene) throws IOException {
        EntryList list = new EntryList();
        try (JsonParser parser = Json.parser(scene, scene.length)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.START_ARRAY || !key.equals("entities")) {
                    list.header.set(key, JsonTrees.read(parser));
                    continue;
                }
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    list.add(
                            start,
                            (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1);
                }
            }
        }
        return list;
    }

    private void add(int start, int end) {
        if (2 * size == bounds.length) {
            bounds = Arrays.copyOf(bounds, 4 * size);
        }
        bounds[2 * size] = start;
        bounds[2 * size++ + 1] = end;
    }

    int size() {
        return size;
    }

    int start(int entry) {
        return bounds[2 * entry];
    }

    int length(int entry) {
        return bounds[2 * entry + 1] - bounds[2 * entry];
    }

    /** Makes a scene out of entries that are laid out already. */
    static final class Builder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final Printer out;

        Builder(ObjectNode header) throws IOException {
            out = Printer.of(bytes);
            out.beginObject();
            out.fields(header);
            out.key("entities");
            out.beginArray();
        }

        void add(byte[] text, int start, int length) throws IOException {
            out.beginValue();
            out.bypass().write(text, start, length);
        }

        byte[] finish() throws IOException {
            out.endArray();
            out.endObject();
            out.close();
            return bytes.toByteArray();
        }
    }
}
