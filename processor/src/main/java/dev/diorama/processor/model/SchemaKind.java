package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.processor.code.Json;
import java.util.Locale;

/**
 * The {@code kind} of an entry in the trait schema. A trait that is not being compiled is known only by that schema,
 * which its token carries, so what reads such entries switches on this and not on a {@link ValueType}.
 */
public enum SchemaKind {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    CHAR,
    STRING,
    COLOR,
    ASSET,
    ENTITY,
    ENUM,
    UUID,
    RECORD,
    CHOICE,
    LIST,
    SET,
    OPTIONAL,
    MAP,
    CODEC,
    OBJECT;

    /** Throws for a kind that this processor never writes. */
    public static SchemaKind of(JsonNode entry) {
        return valueOf(entry.path("kind").asText().toUpperCase(Locale.ROOT));
    }

    /** The kind as a schema spells it. */
    public String saved() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A new entry of this kind, with the coarser {@code type} that other tools read, where they have one. */
    ObjectNode entry() {
        ObjectNode entry = switch (this) {
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE -> Json.object().put("type", "number");
            case CHAR, STRING, ASSET, UUID -> Json.object().put("type", "string");
            case BOOLEAN, COLOR, ENUM -> Json.object().put("type", saved());
            case ENTITY -> Json.object().put("type", "entityRef");
            case RECORD, CHOICE, LIST, SET, OPTIONAL, MAP, CODEC, OBJECT -> Json.object();
        };
        return entry.put("kind", saved());
    }
}
