package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * Heads for another entity.
 *
 * @param targetId whom to follow
 * @param speed tiles per second
 * @param gap how far to stay behind
 */
@Trait(requires = Velocity.class)
public record Follow(
        @EntityId(requires = Transform.class) long targetId,
        @Default("3") float speed,
        float gap) {}
