package dev.diorama.testgame;

import dev.diorama.annotations.TraitModule;

/** The traits that the runtime's tests play with. */
@TraitModule
public interface Play {}
