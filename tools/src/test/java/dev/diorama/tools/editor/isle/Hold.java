package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** What a ship carries, and what it is up to. */
@Trait
public record Hold(
        Map<Good, Integer> goods,
        Set<String> flags,
        @EntityId Optional<Long> pilot,
        Order order,
        @EntityId Map<Long, Integer> debts,
        UUID licence) {
    /** Cargo. */
    public enum Good {
        RUM,
        TEA
    }

    /** What to do. */
    public sealed interface Order {}

    /** Nothing. */
    public record Drift() implements Order {}

    /** Make for a port. */
    public record Dock(@EntityId long portId) implements Order {}
}
