package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Trait;

/**
 * The view, centred on its entity.
 *
 * @param width in tiles
 * @param height in tiles
 */
@Trait(singleton = true)
public record Camera(
        @Default("24") float width, @Default("13.5") float height) {}
