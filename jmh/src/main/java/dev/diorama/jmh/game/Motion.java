package dev.diorama.jmh.game;

import dev.diorama.annotations.Each;
import dev.diorama.core.TransformRef;

/** The loops. */
public final class Motion {
    private Motion() {}

    /** The classic loop. */
    @Each
    public static void move(PositionRef position, VelocityView velocity, float dt) {
        position.x(position.x() + velocity.x() * dt);
        position.y(position.y() + velocity.y() * dt);
        position.z(position.z() + velocity.z() * dt);
    }

    /** Slows everything down a little. */
    @Each
    public static void drag(VelocityRef velocity, float dt) {
        velocity.x(velocity.x() * (1 - dt / 100));
    }

    /** Moves and turns every transform. */
    @Each
    public static void nudge(TransformRef pose, float step) {
        pose.x(pose.x() + step);
        pose.rx(pose.rx() + step);
        pose.ry(pose.ry() + step);
        pose.rz(pose.rz() + step);
    }

    /** A body too large for HotSpot to inline, so that escape analysis cannot remove its cursors. */
    @Each
    public static void bounce(PositionRef position, VelocityRef velocity, HealthRef health, float dt) {
        velocity.y(velocity.y() - 9.81f * dt);
        float speed = (float)
                Math.sqrt(velocity.x() * velocity.x() + velocity.y() * velocity.y() + velocity.z() * velocity.z());
        float drag = 1 / (1 + 0.001f * speed * dt);
        velocity.x(velocity.x() * drag);
        velocity.y(velocity.y() * drag);
        velocity.z(velocity.z() * drag);
        position.x(position.x() + velocity.x() * dt);
        position.y(position.y() + velocity.y() * dt);
        position.z(position.z() + velocity.z() * dt);
        if (Math.abs(position.x()) > 1000) {
            position.x(Math.copySign(1000, position.x()));
            velocity.x(-velocity.x());
            health.current(health.current() - 1);
        }
        if (Math.abs(position.z()) > 1000) {
            position.z(Math.copySign(1000, position.z()));
            velocity.z(-velocity.z());
            health.current(health.current() - 1);
        }
        if (position.y() < 0) {
            position.y(-position.y());
            velocity.y(Math.abs(velocity.y()) + 1);
            health.current(health.current() - (int) speed);
        }
        if (health.current() <= 0) {
            health.current(health.max());
            position.x(position.x() / 2);
            position.y(position.y() + 10);
            position.z(position.z() / 2);
        }
    }
}
