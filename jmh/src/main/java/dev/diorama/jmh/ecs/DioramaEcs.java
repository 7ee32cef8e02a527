package dev.diorama.jmh.ecs;

import dev.diorama.core.CoreTraits;
import dev.diorama.jmh.game.Armor;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.MotionLoops;
import dev.diorama.jmh.game.Position;
import dev.diorama.jmh.game.PositionView;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.jmh.game.VelocityRef;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.world.World;

/** Diorama, through the calls that a game makes. */
final class DioramaEcs implements Ecs {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, BenchTraits.ALL));
    private final long[] handles;

    DioramaEcs(int capacity) {
        handles = new long[capacity];
    }

    @Override
    public void spawn(int id, float at) {
        handles[id] = world.spawn(new Position(at, at + 1, at + 2));
    }

    @Override
    public void spawnMoving(int id, float at, float speed) {
        handles[id] = world.spawn(new Position(at, at + 1, at + 2), new Velocity(speed, 2 * speed, 3 * speed));
    }

    @Override
    public void destroy(int id) {
        world.destroy(handles[id]);
    }

    @Override
    public void addVelocity(int id, float speed) {
        VelocityRef.put(world, handles[id], new Velocity(speed, 2 * speed, 3 * speed));
    }

    @Override
    public void removeVelocity(int id) {
        VelocityRef.remove(world, handles[id]);
    }

    @Override
    public void addHealth(int id) {
        world.add(handles[id], Health.class);
    }

    @Override
    public void addArmor(int id) {
        world.add(handles[id], Armor.class);
    }

    @Override
    public void move(float dt) {
        MotionLoops.move(world, dt);
    }

    @Override
    public float x(int id) {
        return PositionView.of(world, handles[id]).x();
    }

    @Override
    public float[] position(int id) {
        Position position = world.get(handles[id], Position.class);
        return new float[] {position.x(), position.y(), position.z()};
    }

    @Override
    public int moving() {
        return world.query(Position.class, Velocity.class).count();
    }
}
