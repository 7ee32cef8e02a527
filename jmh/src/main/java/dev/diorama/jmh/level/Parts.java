package dev.diorama.jmh.level;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The level's components as mutable objects. Fleks needs the interface, and Dominion takes any class. */
final class Parts {
    static final ComponentType<Position> POSITION = new ComponentType<>() {};
    static final ComponentType<Pose> POSE = new ComponentType<>() {};
    static final ComponentType<Velocity> VELOCITY = new ComponentType<>() {};
    static final ComponentType<Fuse> FUSE = new ComponentType<>() {};
    static final ComponentType<Follow> FOLLOW = new ComponentType<>() {};
    static final ComponentType<Health> HEALTH = new ComponentType<>() {};

    private Parts() {}

    static final class Position implements Component<Position> {
        float x;
        float y;
        float z;

        Position(float x, float y) {
            this.x = x;
            this.y = y;
        }

        void advance(Velocity velocity, float dt) {
            x += velocity.x * dt;
            y += velocity.y * dt;
            z += velocity.z * dt;
        }

        float[] toArray() {
            return new float[] {x, y, z};
        }

        @Override
        public ComponentType<Position> type() {
            return POSITION;
        }
    }

    /** A world position that is kept up to date. */
    record Pose(float x, float y) implements Component<Pose> {
        int bits() {
            return Float.floatToRawIntBits(x) + Float.floatToRawIntBits(y);
        }

        @Override
        public ComponentType<Pose> type() {
            return POSE;
        }
    }

    static final class Velocity implements Component<Velocity> {
        float x = 1;
        float y = 2;
        float z = 3;

        void aim(Position from, Position target, float speed) {
            x = (target.x - from.x) * speed;
            y = (target.y - from.y) * speed;
        }

        @Override
        public ComponentType<Velocity> type() {
            return VELOCITY;
        }
    }

    static final class Fuse implements Component<Fuse> {
        int left;

        Fuse(int left) {
            this.left = left;
        }

        @Override
        public ComponentType<Fuse> type() {
            return FUSE;
        }
    }

    /** The target is the library's own entity, once that exists. */
    static final class Follow implements Component<Follow> {
        Object target = this;
        float speed = Thing.SPEED;

        @Override
        public ComponentType<Follow> type() {
            return FOLLOW;
        }
    }

    record Health(int current, int max) implements Component<Health> {
        @Override
        public ComponentType<Health> type() {
            return HEALTH;
        }
    }

    static Component<?>[] of(Thing thing) {
        List<Component<?>> parts = new ArrayList<>(List.of(new Pose(thing.x(), thing.y())));
        if (thing.isPlaced()) {
            parts.add(new Position(thing.x(), thing.y()));
        }
        if (thing.moves()) {
            parts.add(new Velocity());
        }
        if (thing.burns()) {
            parts.add(new Fuse(thing.fuse()));
        }
        if (thing.kind() == Thing.Kind.ENEMY) {
            parts.addAll(List.of(new Health(9, 9), new Follow()));
        }
        return parts.toArray(Component<?>[]::new);
    }

    /** Sorts an array that is kept from frame to frame, and lists each x. */
    static int draw(Position[] order, float[] out) {
        Arrays.sort(order, (one, other) -> Float.compare(one.y, other.y));
        for (int at = 0; at < order.length; at++) {
            out[at] = order[at].x;
        }
        return order.length;
    }
}
