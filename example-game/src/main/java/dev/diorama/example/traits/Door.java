package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;

/**
 * Leads to another level.
 *
 * @param level where it leads
 * @param arrival the name of the entity there at which the player appears
 * @param occupied whether the player stands in it
 */
@Trait
public record Door(
        @AssetRef("scene") String level,
        String arrival,
        @RuntimeOnly boolean occupied) {}
