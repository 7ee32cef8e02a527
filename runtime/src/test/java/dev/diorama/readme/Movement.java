package dev.diorama.readme;

import dev.diorama.annotations.Each;
import dev.diorama.core.TransformRef;

final class Movement {
    private Movement() {}

    // docs:begin readme-loop
    @Each // in Movement; becomes MovementLoops.move(world, dt), a loop over plain arrays
    static void move(TransformRef t, VelocityView v, float dt) {
        t.x(t.x() + v.x() * dt).y(t.y() + v.y() * dt);
    }
    // docs:end readme-loop
}
