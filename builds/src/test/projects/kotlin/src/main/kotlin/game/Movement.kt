package game

import dev.diorama.annotations.Each
import dev.diorama.core.Transform
import dev.diorama.core.TransformRef
import dev.diorama.world.World

object Movement {
    @JvmStatic
    @Each
    fun move(pose: TransformRef, speed: SpeedView, dt: Float) {
        pose.x(pose.x() + speed.x() * dt)
    }
}

fun main() {
    val world = World.of(GameTraits.ALL)
    val ship = world.spawn(Transform.at(1f, 0f, 0f), Game.Speed(4f))
    MovementLoops.move(world, 0.5f)
    println("x = " + world.get(ship, Transform::class.java).x)
}
