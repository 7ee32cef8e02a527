package dev.diorama.testgame;

import dev.diorama.annotations.Trait;

@Trait
public record Stunned() {}
