package dev.diorama.example.traits;

import dev.diorama.annotations.Trait;

/**
 * How an entity tries to move. Physics decides how far it gets.
 *
 * @param x tiles per second to the east
 * @param y tiles per second to the north
 */
@Trait
public record Velocity(float x, float y) {}
