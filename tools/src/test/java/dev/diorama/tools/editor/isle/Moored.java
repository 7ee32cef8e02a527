package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.Trait;

/** Tied up. */
@Trait
public record Moored() {}
