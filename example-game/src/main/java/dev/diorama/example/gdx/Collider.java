package dev.diorama.example.gdx;

import com.badlogic.gdx.physics.box2d.Body;
import dev.diorama.annotations.Default;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.Trait;
import dev.diorama.core.Transform;
import org.jspecify.annotations.Nullable;

/**
 * Makes an entity solid. It can move if it has a velocity.
 *
 * @param shape its outline
 * @param size its width, in tiles
 * @param body what stands for it in Box2D
 */
// docs:begin game-collider
@Trait(requires = Transform.class)
public record Collider(
        Shape shape,
        @Default("0.7") float size,
        @RuntimeOnly @Nullable Body body) {
    // docs:end game-collider

    /** An outline. */
    public enum Shape {
        CIRCLE,
        SQUARE,
        /** The rectangle that the entity was drawn as in Tiled. */
        BOX,
        /** The solid symbols of the entity's tiles. */
        TILES
    }
}
