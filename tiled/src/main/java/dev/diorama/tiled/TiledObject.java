package dev.diorama.tiled;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;
import java.util.List;

/**
 * An object of a map. Its entity is at Tiled's anchor: the bottom left of a tile unless its tileset aligns it otherwise, and
 * the top left of a rectangle.
 *
 * @param id Tiled's number for it
 * @param className its class, or else its template's or its tile's
 * @param shape its outline
 * @param width in the game's units
 * @param height in the game's units
 * @param points the corners of a polygon or a polyline, from the anchor, with y up
 * @param text what a text object says
 * @param tile its tile's number among all of the map's tilesets; 0 for none
 * @param flipX whether the tile is mirrored left to right
 * @param flipY whether the tile is upside down
 * @param visible whether Tiled shows it; a hidden one is active all the same
 */
@Trait(requires = Transform.class)
public record TiledObject(
        @NotEntityId("Tiled's own number") int id,
        String className,
        Shape shape,
        float width,
        float height,
        List<Point> points,
        String text,
        int tile,
        boolean flipX,
        boolean flipY,
        @Default("true") boolean visible) {
    /** An object's outline. */
    public enum Shape {
        /** A rectangle. */
        RECTANGLE,
        /** An ellipse inside its rectangle. */
        ELLIPSE,
        /** A capsule inside its rectangle. */
        CAPSULE,
        /** The anchor alone. */
        POINT,
        /** A closed line through its points. */
        POLYGON,
        /** An open line through its points. */
        POLYLINE,
        /** A text inside its rectangle. */
        TEXT,
        /** A tile, stretched to its size. */
        TILE
    }

    /**
     * A corner.
     *
     * @param x to the right of the anchor
     * @param y above the anchor
     */
    public record Point(float x, float y) {}
}
