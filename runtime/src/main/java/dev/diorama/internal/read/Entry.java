package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.storage.identity.Guid;
import org.jspecify.annotations.Nullable;

/** What reading one entry, row or added node gave beyond the entity's columns. */
public final class Entry {
    public final long entity;

    public boolean active = true;

    @Nullable
    Guid guid;

    public @Nullable Guid parent;

    @Nullable
    JsonNode label;
    /** Every key but {@code name} and {@code traits}. */
    public @Nullable ObjectNode keys;
    /** The prefab that the entry is an instance of. */
    public @Nullable String prefab;
    /** For an instance, its traits with just the fields that the file gave. */
    public @Nullable ObjectNode givenTraits;

    public Entry(long entity) {
        this.entity = entity;
    }
}
