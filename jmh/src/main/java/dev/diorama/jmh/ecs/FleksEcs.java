package dev.diorama.jmh.ecs;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityCreateContext;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import kotlin.Unit;

/**
 * Fleks. Java cannot call its reified operators ({@code entity[Position]}, {@code it += component}), so this does what
 * Kotlin inlines for them, and looks each holder up only once.
 */
final class FleksEcs implements Ecs {
    private static final ComponentType<Position> POSITION = new ComponentType<>() {};
    private static final ComponentType<Velocity> VELOCITY = new ComponentType<>() {};
    private static final ComponentType<Health> HEALTH = new ComponentType<>() {};
    private static final ComponentType<Armor> ARMOR = new ComponentType<>() {};

    private static final class Position extends Vector implements Component<Position> {
        Position(float at) {
            place(at);
        }

        @Override
        public ComponentType<Position> type() {
            return POSITION;
        }
    }

    private static final class Velocity extends Vector implements Component<Velocity> {
        Velocity(float speed) {
            aim(speed);
        }

        @Override
        public ComponentType<Velocity> type() {
            return VELOCITY;
        }
    }

    private record Health(int current, int max) implements Component<Health> {
        @Override
        public ComponentType<Health> type() {
            return HEALTH;
        }
    }

    private record Armor(int rating) implements Component<Armor> {
        @Override
        public ComponentType<Armor> type() {
            return ARMOR;
        }
    }

    private final World world;
    private final Family movers;
    private final ComponentsHolder<Position> positions;
    private final ComponentsHolder<Velocity> velocities;
    private final Entity[] handles;

    FleksEcs(int capacity) {
        world = WorldCfgKt.configureWorld(capacity, configuration -> Unit.INSTANCE);
        movers = world.family(new FamilyDefinition().all(POSITION, VELOCITY));
        positions = holder(POSITION);
        velocities = holder(VELOCITY);
        handles = new Entity[capacity];
    }

    @SuppressWarnings("unchecked") // The holder was looked up by the type.
    private <T extends Component<T>> ComponentsHolder<T> holder(ComponentType<T> type) {
        return (ComponentsHolder<T>) world.getComponentService().wildcardHolder(type);
    }

    private static <T extends Component<T>> Unit put(
            EntityCreateContext context, Entity entity, ComponentsHolder<T> holder, T component) {
        context.getCompMasks().get(entity.getId()).set(component.type().getId());
        holder.set(entity, component);
        return Unit.INSTANCE;
    }

    @Override
    public void spawn(int id, float at) {
        handles[id] = world.entity((context, entity) -> put(context, entity, positions, new Position(at)));
    }

    @Override
    public void spawnMoving(int id, float at, float speed) {
        handles[id] = world.entity((context, entity) -> {
            put(context, entity, positions, new Position(at));
            return put(context, entity, velocities, new Velocity(speed));
        });
    }

    @Override
    public void destroy(int id) {
        world.minusAssign(handles[id]);
    }

    @Override
    public void addVelocity(int id, float speed) {
        world.configure(handles[id], (context, entity) -> put(context, entity, velocities, new Velocity(speed)));
    }

    @Override
    public void removeVelocity(int id) {
        world.configure(handles[id], (context, entity) -> {
            context.getCompMasks().get(entity.getId()).clear(VELOCITY.getId());
            velocities.minusAssign(entity);
            return Unit.INSTANCE;
        });
    }

    @Override
    public void addHealth(int id) {
        world.configure(handles[id], (context, entity) -> put(context, entity, holder(HEALTH), new Health(0, 0)));
    }

    @Override
    public void addArmor(int id) {
        world.configure(handles[id], (context, entity) -> put(context, entity, holder(ARMOR), new Armor(0)));
    }

    @Override
    public void move(float dt) {
        movers.forEach((family, entity) -> {
            positions.get(entity).advance(velocities.get(entity), dt);
            return Unit.INSTANCE;
        });
    }

    @Override
    public float x(int id) {
        return positions.get(handles[id]).x;
    }

    @Override
    public float[] position(int id) {
        return positions.get(handles[id]).toArray();
    }

    @Override
    public int moving() {
        return movers.getNumEntities();
    }
}
