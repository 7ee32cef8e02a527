package dev.diorama.tiled;

import java.math.BigDecimal;
import java.math.MathContext;

/** Turns Tiled's coordinates into the game's: where libGDX's renderer draws them, with y up, times the map's scale. */
final class Geometry {
    /** XML has six digits where JSON has fifteen, and both must give one world. */
    private static final MathContext SHARED_DIGITS = new MathContext(6);

    final double scale;

    private final Element map;
    private final double columns;
    private final double rows;
    private final double tileWidth;
    private final double tileHeight;
    private final boolean isIsometric;

    Geometry(Element map, double scale) {
        this.map = map;
        this.scale = scale;
        columns = map.number("width", 0);
        rows = map.number("height", 0);
        tileWidth = map.number("tilewidth", 0);
        tileHeight = map.number("tileheight", 0);
        isIsometric = map.get("orientation").equals("isometric");
        if (tileWidth <= 0 || tileHeight <= 0) {
            throw map.invalid("A map needs a tilewidth and a tileheight above 0.");
        }
    }

    static double rounded(double value) {
        return Math.abs(value) >= 100_000
                ? Math.rint(value)
                : BigDecimal.valueOf(value).round(SHARED_DIGITS).doubleValue();
    }

    float length(double pixels) {
        return (float) (rounded(pixels) * scale);
    }

    float width() {
        return (float) (scale * extent("x", columns, tileWidth, rows));
    }

    float height() {
        return (float) (scale * extent("y", rows, tileHeight, columns));
    }

    private double extent(String axis, double tiles, double tile, double tilesAcross) {
        String orientation = map.get("orientation");
        if (isIsometric) {
            return (tiles + tilesAcross) * tile / 2;
        } else if (!orientation.equals("staggered") && !orientation.equals("hexagonal")) {
            return tiles * tile;
        }
        double side = orientation.equals("hexagonal") ? map.number("hexsidelength", 0) : 0;
        return map.get("staggeraxis").equals("x") == axis.equals("x")
                ? (tiles * (tile + side) + tile - side) / 2
                : tiles * tile + (tilesAcross > 1 ? tile / 2 : 0);
    }

    /** A step, as from an anchor to a corner. An isometric map measures both of its axes in tile heights. */
    TiledObject.Point step(double x, double y) {
        return from(0, 0, rounded(x), rounded(y));
    }

    /** An object's anchor. libGDX puts an isometric map's left corner half a tile above its origin. */
    TiledObject.Point position(double x, double y) {
        return isIsometric
                ? from(rows * tileWidth / 2, (rows + 1) * tileHeight / 2, rounded(x), rounded(y))
                : from(0, extent("y", rows, tileHeight, columns), rounded(x), rounded(y));
    }

    private TiledObject.Point from(double left, double top, double x, double y) {
        double right = isIsometric ? (x - y) * tileWidth / tileHeight / 2 : x;
        double down = isIsometric ? (x + y) / 2 : y;
        return new TiledObject.Point((float) (scale * (left + right)), (float) (scale * (top - down)));
    }
}
