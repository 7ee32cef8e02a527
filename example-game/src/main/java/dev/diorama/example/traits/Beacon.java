package dev.diorama.example.traits;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;

/**
 * The goal.
 *
 * @param fireId the inactive entity that shows it burning
 */
@Trait
public record Beacon(@EntityId long fireId) {
    /** How many embers light it. */
    public static final int EMBERS = 4;
}
