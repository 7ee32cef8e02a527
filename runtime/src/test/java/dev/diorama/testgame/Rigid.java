package dev.diorama.testgame;

import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

@Trait(requires = Transform.class)
public record Rigid(float mass, @RuntimeOnly Object body) {}
