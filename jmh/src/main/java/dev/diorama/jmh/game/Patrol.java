package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;
import java.util.List;

/** A list, which is a column of objects. */
@Trait
public record Patrol(List<Stop> stops) {
    /** One item of it. */
    public record Stop(float x, float y) {}
}
