package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * The centre of a part of the level that is streamed in as the player nears.
 *
 * @param scene what is there
 * @param radius from the centre to the edge
 */
@Trait(requires = Transform.class)
public record Area(@AssetRef("scene") String scene, float radius) {}
