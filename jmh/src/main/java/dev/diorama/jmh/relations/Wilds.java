package dev.diorama.jmh.relations;

import dev.diorama.annotations.TraitModule;

/** The traits of the hunt. */
@TraitModule
public interface Wilds {}
