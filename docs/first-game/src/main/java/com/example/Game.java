package com.example;

import dev.diorama.annotations.TraitModule;

// docs:begin first-module
@TraitModule
public interface Game {}
// docs:end first-module
