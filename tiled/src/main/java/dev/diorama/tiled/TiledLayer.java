package dev.diorama.tiled;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * A layer or a group of a map, at its offset.
 *
 * @param id Tiled's number for it
 * @param kind what it holds
 * @param className its class in Tiled
 * @param visible whether Tiled shows it; a hidden one is active all the same
 * @param opacity from 0 to 1
 */
@Trait(requires = Transform.class)
public record TiledLayer(
        @NotEntityId("Tiled's own number") int id,
        Kind kind,
        String className,
        @Default("true") boolean visible,
        @Default("1") float opacity) {
    /** What a layer holds. */
    public enum Kind {
        /** Tiles, which are no entities. */
        TILES,
        /** Objects, which are its children. */
        OBJECTS,
        /** One image. */
        IMAGE,
        /** Other layers, which are its children. */
        GROUP
    }
}
