package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Trait;
import java.util.List;

/**
 * Ground and walls, with the south-west corner at the entity.
 *
 * @param atlas has a region for each symbol, and one with {@code ^} added for what overhangs the tile to its north
 * @param solid the symbols that block the way
 * @param rows one symbol a tile, from north to south
 */
@Trait
public record Tiles(@AssetRef("atlas") String atlas, String solid, List<String> rows) {}
