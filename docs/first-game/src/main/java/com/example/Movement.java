package com.example;

import dev.diorama.annotations.Each;
import dev.diorama.core.TransformRef;

// docs:begin first-system
final class Movement {
    @Each
    static void move(TransformRef transform, VelocityView velocity, float dt) {
        transform.x(transform.x() + velocity.x() * dt);
        transform.y(transform.y() + velocity.y() * dt);
    }
}
// docs:end first-system
