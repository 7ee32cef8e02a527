package dev.diorama.serialize;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.world.storage.Guid;
import org.jspecify.annotations.Nullable;

/** What reading one entry, row or added node gave beyond the entity's columns. */
final class Entry {
    final long entity;

    boolean active = true;

    @Nullable
    Guid guid;

    @Nullable
    Guid parent;

    @Nullable
    JsonNode label;
    /** Every key but {@code name} and {@code traits}. */
    @Nullable
    ObjectNode keys;
    /** The prefab that the entry is an instance of. */
    @Nullable
    String prefab;
    /** For an instance, its traits with just the fields that the file gave. */
    @Nullable
    ObjectNode givenTraits;

    Entry(long entity) {
        this.entity = entity;
    }
}
