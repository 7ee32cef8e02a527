package dev.diorama.example.traits;

import dev.diorama.annotations.Trait;

/**
 * Speaks while the player is near.
 *
 * @param text what it says
 */
@Trait
public record Sign(String text) {}
