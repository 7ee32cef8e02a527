package dev.diorama.jmh.scene;

import com.esotericsoftware.kryo.Kryo;
import java.util.List;
import java.util.UUID;

/** A level's entities as plain objects, in the form that Kryo is fastest with: registered classes, and indexes for references. */
@SuppressWarnings("NullAway.Init")
final class KryoActors {
    private KryoActors() {}

    static final class Pose {
        float x, y, z, rx, ry, rz, sx, sy, sz;
    }

    static final class Speed {
        float x, y, z;
    }

    static final class Life {
        int current, max;
    }

    static final class Chase {
        int target;
        float speed;
    }

    static final class Body {
        Pose pose;
        Speed velocity;
        Life health;
        Chase follow;
    }

    /** With what a level's file has besides the four traits. */
    static final class Named {
        long guidHigh, guidLow;
        String name, layer, editorFolder;
        boolean isActive;
        int sortOrder, parent;
        Body body;
    }

    static Kryo kryo() {
        Kryo kryo = new Kryo();
        List.of(Pose.class, Speed.class, Life.class, Chase.class, Body.class, Body[].class, Named.class, Named[].class)
                .forEach(kryo::register);
        return kryo;
    }

    static Body bodyOf(Actor actor) {
        Body body = new Body();
        body.pose = new Pose();
        body.velocity = new Speed();
        body.health = new Life();
        body.follow = new Chase();
        body.pose.x = actor.pose().x();
        body.pose.y = actor.pose().y();
        body.pose.z = actor.pose().z();
        body.pose.ry = actor.pose().ry();
        body.pose.sx = body.pose.sy = body.pose.sz = 1;
        body.velocity.x = actor.velocity().x();
        body.velocity.y = actor.velocity().y();
        body.velocity.z = actor.velocity().z();
        body.health.current = actor.health().current();
        body.health.max = actor.health().max();
        body.follow.target = actor.target();
        body.follow.speed = actor.speed();
        return body;
    }

    static Named namedOf(Actor actor) {
        Named named = new Named();
        named.guidHigh = UUID.fromString(actor.guid()).getMostSignificantBits();
        named.guidLow = UUID.fromString(actor.guid()).getLeastSignificantBits();
        named.name = actor.name();
        named.layer = named.editorFolder = "";
        named.isActive = true;
        named.body = bodyOf(actor);
        return named;
    }
}
