package dev.diorama.testgame;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;

@Trait
public record Aim(@EntityId long targetId, float spread) {}
