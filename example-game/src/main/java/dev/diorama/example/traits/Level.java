package dev.diorama.example.traits;

import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.Trait;

/**
 * The settings of the primary scene.
 *
 * @param title what it is called on arrival
 * @param width how far east the camera may look
 * @param height how far north the camera may look
 * @param ambient the light where no other falls; mid grey leaves the art as drawn
 */
@Trait(singleton = true)
public record Level(
        String title, float width, float height, @Rgb int ambient) {}
