package dev.diorama.jmh.ecs;

/** The fields of a position or a velocity, for peers whose components are mutable objects of any class. */
class Vector {
    float x;
    float y;
    float z;

    final void place(float at) {
        x = at;
        y = at + 1;
        z = at + 2;
    }

    final void aim(float speed) {
        x = speed;
        y = 2 * speed;
        z = 3 * speed;
    }

    final void advance(Vector velocity, float dt) {
        x += velocity.x * dt;
        y += velocity.y * dt;
        z += velocity.z * dt;
    }

    final float[] toArray() {
        return new float[] {x, y, z};
    }
}
