package dev.diorama.readme;

import dev.diorama.annotations.Trait;

// docs:begin readme-trait
@Trait
public record Velocity(float x, float y) {}
// docs:end readme-trait
