package dev.diorama.example.traits;

import dev.diorama.annotations.TraitModule;

/** Gathers the game's traits into {@code LanternTraits.ALL} and its exported schema. */
@TraitModule
public interface Lantern {}
