package dev.diorama.testgame;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Trait;

@Trait
public record Picture(@AssetRef("texture") String image) {}
