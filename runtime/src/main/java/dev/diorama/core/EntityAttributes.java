package dev.diorama.core;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.WorldOwned;

/**
 * An entity's name and place. Every entity read from a file has it.
 *
 * @param name what the entity is called
 * @param isActive false switches off the entity and its descendants
 * @param sortOrder the place among siblings, lowest first
 * @param parentId the parent, or none for a root
 * @param layer the name of the entity's layer
 * @param guid the identity that references use
 * @param editorFolder where an editor lists a root
 * @param sourceScene the guid of the scene that owns the entity; empty for the primary scene
 */
@Trait
public record EntityAttributes(
        String name,
        @WorldOwned @Default("true") boolean isActive,
        int sortOrder,
        @WorldOwned @EntityId long parentId,
        String layer,
        @WorldOwned String guid,
        String editorFolder,
        @WorldOwned @RuntimeOnly String sourceScene) {

    /** A name, with everything else at its default. */
    public static EntityAttributes named(String name) {
        return new EntityAttributes(name, true, 0, 0, "", "", "", "");
    }
}
