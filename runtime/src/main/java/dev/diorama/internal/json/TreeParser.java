package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TreeTraversingParser;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Replays a tree with the digits and places that its file had. */
final class TreeParser extends TreeTraversingParser {
    private final JsonNode root;
    private final Deque<JsonNode> open = new ArrayDeque<>();
    private JsonNode node;

    TreeParser(JsonNode root) {
        super(root);
        this.root = root;
        node = root;
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
        JsonToken token = super.nextToken();
        if (token == null) {
            return null;
        }
        if (token.isStructStart()) {
            node = open.isEmpty() ? root : childOf(open.element());
            open.push(node);
        } else {
            node = token.isStructEnd() ? open.pop() : currentNode();
        }
        return token;
    }

    private JsonNode childOf(JsonNode parent) {
        JsonStreamContext at = getParsingContext().getParent();
        return parent.isObject() ? parent.path(at.getCurrentName()) : parent.path(at.getCurrentIndex());
    }

    @Override
    public JsonParser skipChildren() throws IOException {
        if (_currToken != null && _currToken.isStructStart()) {
            open.pop();
        }
        return super.skipChildren();
    }

    @Override
    public JsonLocation currentTokenLocation() {
        Placed.Spot spot = Placed.Spot.of(node);
        return _currToken == JsonToken.FIELD_NAME
                ? new JsonLocation(ContentReference.unknown(), -1, spot.keyLine(), spot.keyColumn())
                : new JsonLocation(ContentReference.unknown(), -1, spot.line(), spot.column());
    }

    @Override
    public JsonLocation currentLocation() {
        return currentTokenLocation();
    }

    @Override
    public String getText() {
        return _currToken != null && _currToken.isNumeric() ? node.asText() : super.getText();
    }

    @Override
    public float getFloatValue() throws IOException {
        return currentNumericNode().floatValue();
    }
}
