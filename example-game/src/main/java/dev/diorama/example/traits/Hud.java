package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;

/**
 * The labels that the rules fill in.
 *
 * @param atlas holds the font, and the shapes of light and shade
 * @param heartsId shows the hearts
 * @param embersId shows the embers
 * @param messageId shows news and signs
 * @param messageSeconds how much longer it does
 */
@Trait(singleton = true)
public record Hud(
        @AssetRef("atlas") String atlas,
        @EntityId(requires = Label.class) long heartsId,
        @EntityId(requires = Label.class) long embersId,
        @EntityId(requires = Label.class) long messageId,
        @RuntimeOnly float messageSeconds) {}
