package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;

/** Frames until the entity goes. */
@Trait
public record Fuse(int left) {}
