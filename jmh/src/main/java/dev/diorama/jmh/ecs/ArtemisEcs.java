package dev.diorama.jmh.ecs;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.diorama.jmh.ecs.ArtemisComponents.Armor;
import dev.diorama.jmh.ecs.ArtemisComponents.Health;
import dev.diorama.jmh.ecs.ArtemisComponents.Xyz;
import java.util.List;

/** artemis-odb with int ids, cached mappers, archetypes, and the loop that its bytecode optimiser would write. */
final class ArtemisEcs<P extends Component & Xyz, V extends Component & Xyz> implements Ecs {
    private final World world;
    private final Movement movement;
    private final ComponentMapper<P> positions;
    private final ComponentMapper<V> velocities;
    private final ComponentMapper<Health> healths;
    private final ComponentMapper<Armor> armors;
    private final Archetype still;
    private final Archetype mover;
    private final int[] handles;

    @SkipWire
    private final class Movement extends BaseEntitySystem {
        Movement(Aspect.Builder aspect) {
            super(aspect);
        }

        @Override
        protected void processSystem() {
            ComponentMapper<P> places = positions;
            ComponentMapper<V> speeds = velocities;
            IntBag matches = subscription.getEntities();
            int[] ids = matches.getData();
            float dt = world.delta;
            for (int at = 0, size = matches.size(); at < size; at++) {
                P p = places.get(ids[at]);
                V v = speeds.get(ids[at]);
                p.set(p.x() + v.x() * dt, p.y() + v.y() * dt, p.z() + v.z() * dt);
            }
        }
    }

    private ArtemisEcs(int capacity, Class<P> position, Class<V> velocity) {
        movement = new Movement(Aspect.all(List.of(position, velocity)));
        world = new World(new WorldConfiguration().expectedEntityCount(capacity).setSystem(movement));
        positions = world.getMapper(position);
        velocities = world.getMapper(velocity);
        healths = world.getMapper(Health.class);
        armors = world.getMapper(Armor.class);
        still = new ArchetypeBuilder().add(position).build(world);
        mover = new ArchetypeBuilder(still).add(velocity).build(world);
        handles = new int[capacity];
    }

    static Ecs plain(int capacity) {
        return new ArtemisEcs<>(capacity, ArtemisComponents.Position.class, ArtemisComponents.Velocity.class);
    }

    static Ecs pooled(int capacity) {
        return new ArtemisEcs<>(
                capacity, ArtemisComponents.PooledPosition.class, ArtemisComponents.PooledVelocity.class);
    }

    @Override
    public void spawn(int id, float at) {
        handles[id] = world.create(still);
        positions.get(handles[id]).set(at, at + 1, at + 2);
    }

    @Override
    public void spawnMoving(int id, float at, float speed) {
        int entity = world.create(mover);
        positions.get(entity).set(at, at + 1, at + 2);
        velocities.get(entity).set(speed, 2 * speed, 3 * speed);
        handles[id] = entity;
    }

    @Override
    public void destroy(int id) {
        world.delete(handles[id]);
    }

    @Override
    public void addVelocity(int id, float speed) {
        velocities.create(handles[id]).set(speed, 2 * speed, 3 * speed);
    }

    @Override
    public void removeVelocity(int id) {
        velocities.remove(handles[id]);
    }

    @Override
    public void addHealth(int id) {
        healths.create(handles[id]);
    }

    @Override
    public void addArmor(int id) {
        armors.create(handles[id]);
    }

    @Override
    public void settle() {
        movement.setEnabled(false);
        world.process();
        movement.setEnabled(true);
    }

    @Override
    public void move(float dt) {
        world.setDelta(dt);
        world.process();
    }

    @Override
    public float x(int id) {
        return positions.get(handles[id]).x();
    }

    @Override
    public float[] position(int id) {
        P position = positions.get(handles[id]);
        return new float[] {position.x(), position.y(), position.z()};
    }

    @Override
    public int moving() {
        return movement.getEntityIds().size();
    }
}
