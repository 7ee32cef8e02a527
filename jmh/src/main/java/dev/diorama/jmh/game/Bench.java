package dev.diorama.jmh.game;

import dev.diorama.annotations.TraitModule;

/** The benchmarks' traits. */
@TraitModule
public interface Bench {}
