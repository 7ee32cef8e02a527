package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.Trait;

/**
 * Centred text, placed in tiles from the middle of the screen.
 *
 * @param text what it says; {@code @} is a heart and {@code *} an ember, with {@code #} and {@code +} their outlines
 * @param color its colour
 */
@Trait
public record Label(String text, @Rgb @Default("#f4ead5") int color) {}
