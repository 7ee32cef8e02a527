package dev.diorama.tools.editor.isle;

import dev.diorama.annotations.Default;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;

/**
 * What floats.
 *
 * @param strength how much of a storm it takes
 * @param serial the shipwright's number
 * @param body the physics engine's own object
 */
@Trait(requires = Transform.class)
public record Hull(
        @Default("50") @Range(min = 0, max = 100, step = 1) float strength,
        long serial,
        @RuntimeOnly Object body) {}
