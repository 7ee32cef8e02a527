package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import java.util.List;

/**
 * Where a ship calls.
 *
 * @param calls the stops, in order
 */
@Trait
public record Voyage(List<Call> calls) {
    /**
     * One stop.
     *
     * @param portId where
     * @param days for how long
     */
    public record Call(@EntityId long portId, float days) {}
}
