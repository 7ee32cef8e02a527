package dev.diorama.jmh.relations;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.Trait;

/** A reference that goes with its target. */
@Trait
public record Hunting(@EntityId(onDestroy = OnDestroy.CLEAR) long preyId) {}
