package dev.diorama.testgame;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import java.util.List;

@Trait
public record Route(List<Stop> stops) {
    public record Stop(@EntityId long placeId, float pause) {}
}
