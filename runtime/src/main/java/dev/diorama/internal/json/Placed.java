package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.Serializable;

/** A node that knows where its file had it. The place stays with it when it is copied or moved. */
interface Placed {
    Spot spot();

    /** Where a value and its key start. An array's item is its own key. */
    record Spot(int keyLine, int keyColumn, int line, int column) implements Serializable {
        static final Spot NONE = new Spot(0, 0, 0, 0);

        static Spot at(JsonLocation key, JsonLocation value) {
            return value.getLineNr() < 1
                    ? NONE
                    : new Spot(key.getLineNr(), key.getColumnNr(), value.getLineNr(), value.getColumnNr());
        }

        static Spot of(JsonNode node) {
            return node instanceof Placed placed ? placed.spot() : NONE;
        }
    }

    @SuppressWarnings("unchecked") // Jackson's own narrowing of deepCopy.
    final class Fields extends ObjectNode implements Placed {
        private static final long serialVersionUID = 1L;
        private final Spot spot;

        Fields(Spot spot) {
            super(JsonNodeFactory.instance);
            this.spot = spot;
        }

        @Override
        public Spot spot() {
            return spot;
        }

        @Override
        public ObjectNode deepCopy() {
            ObjectNode copy = new Fields(spot);
            properties()
                    .forEach(field -> copy.set(field.getKey(), field.getValue().deepCopy()));
            return copy;
        }
    }

    @SuppressWarnings("unchecked") // Jackson's own narrowing of deepCopy.
    final class Items extends ArrayNode implements Placed {
        private static final long serialVersionUID = 1L;
        private final Spot spot;

        Items(Spot spot) {
            super(JsonNodeFactory.instance);
            this.spot = spot;
        }

        @Override
        public Spot spot() {
            return spot;
        }

        @Override
        public ArrayNode deepCopy() {
            ArrayNode copy = new Items(spot);
            forEach(item -> copy.add(item.<JsonNode>deepCopy()));
            return copy;
        }
    }

    final class Text extends TextNode implements Placed {
        private static final long serialVersionUID = 1L;
        private final Spot spot;

        Text(String text, Spot spot) {
            super(text);
            this.spot = spot;
        }

        @Override
        public Spot spot() {
            return spot;
        }
    }

    final class Flag extends BooleanNode implements Placed {
        private static final long serialVersionUID = 1L;
        private final Spot spot;

        Flag(boolean value, Spot spot) {
            super(value);
            this.spot = spot;
        }

        @Override
        public Spot spot() {
            return spot;
        }
    }

    final class Null extends NullNode implements Placed {
        private static final long serialVersionUID = 1L;
        private final Spot spot;

        Null(Spot spot) {
            this.spot = spot;
        }

        @Override
        public Spot spot() {
            return spot;
        }
    }
}
