package dev.diorama.core;

import dev.diorama.annotations.Trait;

/** Keeps an entity and its descendants out of every file and snapshot. */
@Trait
public record Transient() {}
