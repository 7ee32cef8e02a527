package dev.diorama.core;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;

/**
 * The game's clock. A scene manager supplies one when no scene does.
 *
 * @param delta scaled seconds since the last frame; 0 while paused
 * @param elapsed the sum of every delta
 * @param frame how many frames have run
 * @param smoothedDelta a moving average of delta
 * @param smoothedElapsed the sum of every smoothed delta
 * @param timeScale game seconds per real second
 */
@Trait(singleton = true)
public record Time(
        @RuntimeOnly float delta,
        @RuntimeOnly double elapsed,
        @RuntimeOnly long frame,
        @RuntimeOnly float smoothedDelta,
        @RuntimeOnly double smoothedElapsed,
        @Default("1") float timeScale) {}
