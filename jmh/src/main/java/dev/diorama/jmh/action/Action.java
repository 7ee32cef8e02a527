package dev.diorama.jmh.action;

import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.Trait;
import dev.diorama.annotations.TraitModule;

/** The action game's traits. */
@TraitModule
public interface Action {
    /** Units per second. */
    @Trait
    record Motion(float x, float y) {}

    /** Walks a circle around a spot, and fires. */
    @Trait
    record Player(int number) {}

    /** The seed decides where it comes back after it has died. */
    @Trait
    record Enemy(int kind, int seed) {}

    /** Runs at another entity. */
    @Trait
    record Chase(@EntityId long target, float speed) {}

    /** Hit points. */
    @Trait
    record Life(int points, int most) {}

    /** How near a bullet must come. */
    @Trait
    record Hitbox(float radius) {}

    /** The score for a kill. */
    @Trait
    record Bounty(int points) {}

    /** Hit points that come back each frame. */
    @Trait
    record Regeneration(int points) {}

    /** Takes damage first, and recharges. */
    @Trait
    record Shield(int points) {}

    /** Hurts what it meets, and gives it an effect. */
    @Trait
    record Bullet(int damage, int effect) {}

    /** Frames until the entity goes. */
    @Trait
    record Lifetime(int frames) {}

    /** Dropped by an enemy. */
    @Trait
    record Loot(int worth) {}

    /** What is drawn. */
    @Trait
    record Sprite(int picture) {}

    /** Runs through pictures. */
    @Trait
    record Animation(float seconds, int pictures) {}

    /** Radians per second. */
    @Trait
    record Spin(float speed) {}

    /** Loses a hit point each frame. */
    @Trait
    record Burning(int frames) {}

    /** Moves at half its speed. */
    @Trait
    record Slowed(int frames) {}

    /** Stands still. */
    @Trait
    record Stunned(int frames) {}

    /** Is pushed back. */
    @Trait
    record Knocked(int frames, float x, float y) {}

    /** Is drawn white. */
    @Trait
    record Flashing(int frames) {}

    /** A kind of scenery. */
    @Trait
    record Altar(int state) {}

    /** A kind of scenery. */
    @Trait
    record Banner(int state) {}

    /** A kind of scenery. */
    @Trait
    record Barrel(int state) {}

    /** A kind of scenery. */
    @Trait
    record Bridge(int state) {}

    /** A kind of scenery. */
    @Trait
    record Chest(int state) {}

    /** A kind of scenery. */
    @Trait
    record Door(int state) {}

    /** A kind of scenery. */
    @Trait
    record Fence(int state) {}

    /** A kind of scenery. */
    @Trait
    record Fountain(int state) {}

    /** A kind of scenery. */
    @Trait
    record Gate(int state) {}

    /** A kind of scenery. */
    @Trait
    record Ladder(int state) {}

    /** A kind of scenery. */
    @Trait
    record Lever(int state) {}

    /** A kind of scenery. */
    @Trait
    record Pillar(int state) {}

    /** A kind of scenery. */
    @Trait
    record Rock(int state) {}

    /** A kind of scenery. */
    @Trait
    record Shrine(int state) {}

    /** A kind of scenery. */
    @Trait
    record Sign(int state) {}

    /** A kind of scenery. */
    @Trait
    record Statue(int state) {}

    /** A kind of scenery. */
    @Trait
    record Torch(int state) {}

    /** A kind of scenery. */
    @Trait
    record Trap(int state) {}

    /** A kind of scenery. */
    @Trait
    record Tree(int state) {}

    /** A kind of scenery. */
    @Trait
    record Well(int state) {}
}
