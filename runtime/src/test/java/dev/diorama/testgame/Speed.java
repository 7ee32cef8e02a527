package dev.diorama.testgame;

import dev.diorama.annotations.Trait;

@Trait
public record Speed(float x, float y) {}
