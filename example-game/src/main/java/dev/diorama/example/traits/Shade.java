package dev.diorama.example.traits;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Trait;

/**
 * An enemy. With nobody else to follow, it goes for the player.
 *
 * @param sight from how far it notices the player
 */
@Trait(requires = Follow.class)
public record Shade(@Default("6") float sight) {}
