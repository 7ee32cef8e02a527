package dev.diorama.scene;

import dev.diorama.world.World;

/** A part of a game's rules that runs every frame. A generated loop that takes {@code dt} is one as it stands. */
@FunctionalInterface
public interface GameSystem {
    /** Runs once, for {@code dt} seconds. */
    void run(World world, float dt);
}
