package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;

/** A change of place per second. */
@Trait
public record Velocity(float x, float y, float z) {}
