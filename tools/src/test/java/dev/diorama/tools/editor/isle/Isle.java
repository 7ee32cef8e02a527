package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.TraitModule;

/** The game that the editor's tests edit. */
@TraitModule
public interface Isle {}
