package dev.diorama.testgame;

import dev.diorama.annotations.Trait;

@Trait(singleton = true)
public record Score(long total, double ratio) {}
