package dev.diorama.internal.snapshot;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.json.Printer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A scene that the writer laid out, cut into the text of its entries. Equal entities have equal text.
 *
 * @param header every other key
 */
record EntryList(ObjectNode header, List<ByteBuffer> entries) {
    static EntryList of(byte[] scene) throws IOException {
        EntryList list = new EntryList(JsonTrees.object(), new ArrayList<>());
        try (JsonParser parser = Json.parser(scene, scene.length)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.START_ARRAY || !key.equals("entities")) {
                    list.header.set(key, JsonTrees.read(parser));
                    continue;
                }
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    int end = (int) parser.skipChildren().currentTokenLocation().getByteOffset() + 1;
                    list.entries.add(ByteBuffer.wrap(scene, start, end - start));
                }
            }
        }
        return list;
    }

    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Printer out = Printer.of(bytes)) {
            out.beginObject();
            out.fields(header);
            out.key("entities");
            out.beginArray();
            for (ByteBuffer entry : entries) {
                out.beginValue();
                out.bypass().write(entry.array(), entry.arrayOffset() + entry.position(), entry.remaining());
            }
            out.endArray();
            out.endObject();
        }
        return bytes.toByteArray();
    }
}
