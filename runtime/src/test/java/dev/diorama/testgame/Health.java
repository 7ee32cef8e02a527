package dev.diorama.testgame;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.FormerName;
import dev.diorama.annotations.Trait;

@Trait
@FormerName("Life")
public record Health(@Default("10") @FormerName("hitPoints") int points) {}
