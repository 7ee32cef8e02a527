package dev.diorama.jmh.ecs;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;

/** Dominion with prepared compositions and modifiers, and the query that fetches no entities. */
final class DominionEcs implements Ecs {
    static {
        System.setProperty("dominion.show-banner", "false");
    }

    private static final class Position extends Vector {
        Position(float at) {
            place(at);
        }
    }

    private static final class Velocity extends Vector {
        Velocity(float speed) {
            aim(speed);
        }
    }

    private record Health(int current, int max) {}

    private record Armor(int rating) {}

    private final Dominion world = Dominion.create();
    private final Composition.Of1<Position> still = world.composition().of(Position.class);
    private final Composition.Of2<Position, Velocity> mover =
            world.composition().of(Position.class, Velocity.class);
    private final Composition.ByAdding1AndRemoving<Velocity> start =
            world.composition().byAdding1AndRemoving(Velocity.class);
    private final Composition.ByRemoving stop = world.composition().byRemoving(Velocity.class);
    private final Entity[] handles;

    DominionEcs(int capacity) {
        handles = new Entity[capacity];
    }

    @Override
    public void spawn(int id, float at) {
        handles[id] = world.createPreparedEntity(still.withValue(new Position(at)));
    }

    @Override
    public void spawnMoving(int id, float at, float speed) {
        handles[id] = world.createPreparedEntity(mover.withValue(new Position(at), new Velocity(speed)));
    }

    @Override
    public void destroy(int id) {
        world.deleteEntity(handles[id]);
    }

    @Override
    public void addVelocity(int id, float speed) {
        world.modifyEntity(start.withValue(handles[id], new Velocity(speed)));
    }

    @Override
    public void removeVelocity(int id) {
        world.modifyEntity(stop.withValue(handles[id]));
    }

    @Override
    public void addHealth(int id) {
        handles[id].add(new Health(0, 0));
    }

    @Override
    public void addArmor(int id) {
        handles[id].add(new Armor(0));
    }

    @Override
    public void move(float dt) {
        for (Results.With2<Position, Velocity> match : world.findCompositionsWith(Position.class, Velocity.class)) {
            match.comp1().advance(match.comp2(), dt);
        }
    }

    @Override
    public float x(int id) {
        return handles[id].get(Position.class).x;
    }

    @Override
    public float[] position(int id) {
        return handles[id].get(Position.class).toArray();
    }

    @Override
    public int moving() {
        return (int) world.findCompositionsWith(Position.class, Velocity.class).stream()
                .count();
    }
}
