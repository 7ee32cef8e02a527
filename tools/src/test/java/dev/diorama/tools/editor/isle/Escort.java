package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Trait;

/**
 * Stays beside another ship.
 *
 * @param wardId the ship to guard
 */
@Trait
public record Escort(
        @EntityId(onMissing = OnMissing.STRIP_TRAIT) long wardId) {}
