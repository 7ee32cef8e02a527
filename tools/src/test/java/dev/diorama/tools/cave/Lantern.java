package dev.diorama.tools.cave;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;

@Trait
public record Lantern(
        @Default("10") int fuel,
        double reach,
        @AssetRef("texture") String glow,
        @RuntimeOnly float flicker) {}
