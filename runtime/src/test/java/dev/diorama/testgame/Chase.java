package dev.diorama.testgame;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Trait;

@Trait
public record Chase(
        @EntityId(onMissing = OnMissing.STRIP_TRAIT, requires = Health.class)
        long preyId,

        @Default("4") float pace) {}
