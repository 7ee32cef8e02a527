package dev.diorama.example.traits;

import dev.diorama.annotations.Trait;

/**
 * Goes away by itself.
 *
 * @param seconds how long it has left
 */
@Trait
public record Fleeting(float seconds) {}
