package dev.diorama.tiled;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * A map, whose layers are this entity's children.
 *
 * @param map the map's own file, for drawing its tiles
 * @param width of the whole map, in the game's units
 * @param height of the whole map, in the game's units
 * @param unitScale the game's units in one pixel
 * @param className its class in Tiled
 */
@Trait(requires = Transform.class)
public record TiledLevel(
        @AssetRef("tiledmap") String map,
        float width,
        float height,
        @Default("1") float unitScale,
        String className) {}
