package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * A picture, lifted off the ground by its entity's Z.
 *
 * @param atlas where it is
 * @param region its name there; regions that share a name are frames
 * @param mirrored whether it faces west
 * @param flat whether it lies on the ground, beneath all that stands
 */
// docs:begin game-sprite
@Trait(requires = Transform.class)
public record Sprite(@AssetRef("atlas") String atlas, String region, boolean mirrored, boolean flat) {}
// docs:end game-sprite
