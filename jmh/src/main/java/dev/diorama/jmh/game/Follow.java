package dev.diorama.jmh.game;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;

/** A reference to another entity. */
@Trait
public record Follow(@EntityId long targetId, float speed) {}
