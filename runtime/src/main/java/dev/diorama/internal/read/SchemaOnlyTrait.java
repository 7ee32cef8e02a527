package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.write.Output;
import dev.diorama.trait.ValueReader;
import dev.diorama.trait.ValueWriter;

/** A trait that a tool knows from an exported schema alone, and so without its codecs or its migration steps. */
public interface SchemaOnlyTrait {
    /** Reads a value that only a codec understands. */
    static JsonNode readAsIs(ValueReader in) {
        return ((JsonValueReader) in).readTree();
    }

    /** Writes what {@link #readAsIs} gave. */
    static void writeAsIs(JsonNode value, ValueWriter out) {
        if (out instanceof Output file) {
            file.writeTree(value);
        } else {
            // Only a set's order is being worked out.
            out.writeString(JsonTrees.text(value));
        }
    }
}
