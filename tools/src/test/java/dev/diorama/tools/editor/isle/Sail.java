package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.Trait;

/**
 * What catches the wind.
 *
 * @param rig how it is cut
 * @param tint the colour of the cloth
 * @param emblem what is painted on it
 * @param furled whether it is rolled up
 */
@Trait
public record Sail(
        Rig rig, @Rgb int tint, @AssetRef("texture") String emblem, boolean furled) {
    /** The cuts. */
    public enum Rig {
        SQUARE,
        LATEEN,
        GAFF
    }
}
