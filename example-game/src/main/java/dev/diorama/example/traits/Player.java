package dev.diorama.example.traits;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.Trait;

/**
 * The keeper of the lantern.
 *
 * @param speed tiles per second
 * @param hearts how many more touches of a shade end the game
 * @param embers how many have been gathered
 * @param recharge seconds until the lantern can flash again
 * @param shield seconds until a shade can hurt again
 * @param sparks what is left where a shade or an ember was
 */
@Trait(
        singleton = true,
        requires = {Velocity.class, Sprite.class, Light.class})
public record Player(
        @Default("4.5") float speed,
        @Default("3") @Range(min = 0, max = 3) int hearts,
        int embers,
        float recharge,
        float shield,
        @AssetRef("prefab") String sparks) {
    /** The most hearts that a player can have. */
    public static final int FULL_HEARTS = 3;
}
