package dev.diorama.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.files.ByteSink;
import dev.diorama.internal.files.ByteSource;
import java.util.stream.IntStream;

/** Trees as bytes, with the digits and the places that their file gave them. */
public final class BinaryTrees {
    private static final int OBJECT = 0;
    private static final int ARRAY = 1;
    private static final int TEXT = 2;
    private static final int NUMBER = 3;
    private static final int FLAG = 4;
    private static final int NULL = 5;

    private BinaryTrees() {}

    public static void write(JsonNode node, ByteSink out) {
        Placed.Spot spot = Placed.Spot.of(node);
        IntStream.of(spot.keyLine(), spot.keyColumn(), spot.line(), spot.column())
                .forEach(out::count);
        if (node.isContainerNode()) {
            out.count(node.isObject() ? OBJECT : ARRAY);
            out.count(node.size());
            node.fieldNames().forEachRemaining(out::text);
            node.forEach(inner -> write(inner, out));
        } else if (node.isBoolean()) {
            out.count(FLAG);
            out.flag(node.booleanValue());
        } else if (node.isNull()) {
            out.count(NULL);
        } else {
            out.count(node.isNumber() ? NUMBER : TEXT);
            out.text(node.asText());
        }
    }

    public static JsonNode read(ByteSource in) {
        return read(in, 0);
    }

    private static JsonNode read(ByteSource in, int depth) {
        if (depth > Json.MAX_DEPTH) {
            throw new IllegalArgumentException("The tree is too deep.");
        }
        Placed.Spot spot = new Placed.Spot(in.count(), in.count(), in.count(), in.count());
        return switch (in.count()) {
            case OBJECT -> {
                String[] keys = new String[in.size(1)];
                for (int at = 0; at < keys.length; at++) {
                    keys[at] = in.text();
                }
                ObjectNode fields = new Placed.Fields(spot);
                for (String key : keys) {
                    fields.set(key, read(in, depth + 1));
                }
                yield fields;
            }
            case ARRAY -> {
                ArrayNode items = new Placed.Items(spot);
                for (int left = in.size(1); left > 0; left--) {
                    items.add(read(in, depth + 1));
                }
                yield items;
            }
            case TEXT -> new Placed.Text(in.text(), spot);
            case NUMBER -> new Digits(in.text(), spot);
            case FLAG -> new Placed.Flag(in.flag(), spot);
            default -> new Placed.Null(spot);
        };
    }
}
