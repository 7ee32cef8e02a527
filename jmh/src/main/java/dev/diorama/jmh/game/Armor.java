package dev.diorama.jmh.game;

import dev.diorama.annotations.Trait;

/** Protection. */
@Trait
public record Armor(int rating) {}
