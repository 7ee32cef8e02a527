package com.example;

import dev.diorama.annotations.Trait;

// docs:begin first-trait
@Trait
public record Velocity(float x, float y) {}
// docs:end first-trait
