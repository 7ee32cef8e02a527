package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;

/** A place, with no hierarchy. */
@Trait
public record Position(float x, float y, float z) {}
