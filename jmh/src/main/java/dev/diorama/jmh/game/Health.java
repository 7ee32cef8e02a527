package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;

/** Hit points. */
@Trait
public record Health(int current, int max) {}
