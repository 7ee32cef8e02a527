package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.Trait;

/**
 * Stops the game for as long as it is loaded.
 *
 * @param dim how much it darkens the view
 */
@Trait
public record Menu(@Default("0.6") @Range(min = 0, max = 1) float dim) {}
