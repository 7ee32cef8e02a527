package dev.diorama.core;

import dev.diorama.annotations.Trait;

/** Keeps an entity and its descendants out of every file and snapshot. One that a file brought is written as it was read. */
@Trait
public record Transient() {}
