package dev.diorama.example.traits;

import dev.diorama.annotations.Trait;

/** What the player gathers. */
@Trait
public record Ember() {}
