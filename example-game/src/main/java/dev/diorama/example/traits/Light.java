package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.Trait;

/**
 * A pool of light.
 *
 * @param color its colour at the centre
 * @param radius in tiles
 */
@Trait
public record Light(
        @Rgb @Default("#a06828") int color, @Default("4") float radius) {}
