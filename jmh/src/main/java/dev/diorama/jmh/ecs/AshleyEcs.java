package dev.diorama.jmh.ecs;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.utils.ImmutableArray;

/** Ashley with static mappers and an indexed loop over a family. */
final class AshleyEcs implements Ecs {
    private static final ComponentMapper<Position> POSITIONS = ComponentMapper.getFor(Position.class);
    private static final ComponentMapper<Velocity> VELOCITIES = ComponentMapper.getFor(Velocity.class);

    private static final class Position extends Vector implements Component {
        Position(float at) {
            place(at);
        }
    }

    private static final class Velocity extends Vector implements Component {
        Velocity(float speed) {
            aim(speed);
        }
    }

    private record Health(int current, int max) implements Component {}

    private record Armor(int rating) implements Component {}

    private final Engine engine = new Engine();
    private final ImmutableArray<Entity> movers =
            engine.getEntitiesFor(Family.all(Position.class, Velocity.class).get());
    private final Entity[] handles;

    AshleyEcs(int capacity) {
        handles = new Entity[capacity];
    }

    @Override
    public void spawn(int id, float at) {
        handles[id] = new Entity().add(new Position(at));
        engine.addEntity(handles[id]);
    }

    @Override
    public void spawnMoving(int id, float at, float speed) {
        handles[id] = new Entity().add(new Position(at)).add(new Velocity(speed));
        engine.addEntity(handles[id]);
    }

    @Override
    public void destroy(int id) {
        engine.removeEntity(handles[id]);
    }

    @Override
    public void addVelocity(int id, float speed) {
        handles[id].add(new Velocity(speed));
    }

    @Override
    public void removeVelocity(int id) {
        handles[id].remove(Velocity.class);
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
        for (int at = 0, size = movers.size(); at < size; at++) {
            Entity entity = movers.get(at);
            POSITIONS.get(entity).advance(VELOCITIES.get(entity), dt);
        }
    }

    @Override
    public float x(int id) {
        return POSITIONS.get(handles[id]).x;
    }

    @Override
    public float[] position(int id) {
        return POSITIONS.get(handles[id]).toArray();
    }

    @Override
    public int moving() {
        return movers.size();
    }
}
