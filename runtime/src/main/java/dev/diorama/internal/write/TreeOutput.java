package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.diorama.internal.json.JsonTrees;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Builds a tree out of written values, for what must be compared or patched before it is text. */
public final class TreeOutput extends Output {
    private final Deque<JsonNode> open = new ArrayDeque<>();
    private String name = "";

    private TreeOutput() {}

    /** The one value that {@code body} writes. */
    public static JsonNode capture(Consumer<Output> body) {
        TreeOutput out = new TreeOutput();
        ArrayNode holder = JsonTrees.array();
        out.open.push(holder);
        body.accept(out);
        return holder.get(0);
    }

    private void add(JsonNode value) {
        if (open.element() instanceof ObjectNode object) {
            object.set(name, value);
        } else {
            ((ArrayNode) open.element()).add(value);
        }
    }

    private void begin(JsonNode container) {
        add(container);
        open.push(container);
    }

    @Override
    public void writeTree(JsonNode tree) {
        add(tree.deepCopy());
    }

    @Override
    public void name(String next) {
        name = next;
    }

    @Override
    public void writeBoolean(boolean value) {
        add(BooleanNode.valueOf(value));
    }

    @Override
    public void writeLong(long value) {
        add(JsonTrees.number(value));
    }

    @Override
    public void writeFloat(float value) {
        add(JsonTrees.number(value));
    }

    @Override
    public void writeDouble(double value) {
        add(JsonTrees.number(value));
    }

    @Override
    public void writeString(String value) {
        add(TextNode.valueOf(value));
    }

    @Override
    public void beginObject() {
        begin(JsonTrees.object());
    }

    @Override
    public void endObject() {
        open.pop();
    }

    @Override
    public void beginArray() {
        begin(JsonTrees.array());
    }

    @Override
    public void endArray() {
        open.pop();
    }
}
