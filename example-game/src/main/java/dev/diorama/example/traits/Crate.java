package dev.diorama.example.traits;

import dev.diorama.annotations.Trait;

/** Heavy enough to press a {@link Plate}. */
@Trait
public record Crate() {}
