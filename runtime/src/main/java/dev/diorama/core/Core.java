package dev.diorama.core;

import dev.diorama.annotations.TraitModule;

/** The module of the built-in traits. A scene manager always registers it. */
@TraitModule
public interface Core {}
