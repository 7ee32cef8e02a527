package dev.diorama.readme;

import dev.diorama.annotations.TraitModule;

@TraitModule
public interface Game {}
