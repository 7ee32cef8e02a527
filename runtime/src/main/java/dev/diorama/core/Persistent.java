package dev.diorama.core;

import dev.diorama.annotations.Trait;

/** Carries a root and its descendants through scene swaps, with their handles unchanged. */
@Trait
public record Persistent() {}
