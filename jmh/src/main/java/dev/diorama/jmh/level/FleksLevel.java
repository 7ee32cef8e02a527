package dev.diorama.jmh.level;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityCreateContext;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.FamilyDefinition;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.WorldCfgKt;
import dev.diorama.jmh.level.Parts.Follow;
import dev.diorama.jmh.level.Parts.Fuse;
import dev.diorama.jmh.level.Parts.Pose;
import dev.diorama.jmh.level.Parts.Position;
import dev.diorama.jmh.level.Parts.Velocity;
import java.util.Arrays;
import java.util.List;
import kotlin.Unit;

/** The level in Fleks, doing what Kotlin would inline for its operators, with each holder looked up once. */
final class FleksLevel implements Level {
    private static final ComponentType<Armor> ARMOR = new ComponentType<>() {};

    private final World world;
    private final ComponentsHolder<Position> positions;
    private final ComponentsHolder<Pose> poses;
    private final ComponentsHolder<Velocity> velocities;
    private final ComponentsHolder<Fuse> fuses;
    private final ComponentsHolder<Follow> follows;
    private final ComponentsHolder<Armor> armors;
    private final Family movers;
    private final Family burning;
    private final Family followers;
    private final Entity[] handles;
    private final Position[] drawOrder;
    private int total;
    private int hooksRun;

    private final class Armor implements Component<Armor> {
        @Override
        public ComponentType<Armor> type() {
            return ARMOR;
        }

        @Override
        public void onAdd(World in, Entity entity) {
            hooksRun++;
        }

        @Override
        public void onRemove(World in, Entity entity) {
            hooksRun++;
        }
    }

    FleksLevel(List<Thing> things) {
        world = WorldCfgKt.configureWorld(things.size(), configuration -> Unit.INSTANCE);
        positions = holder(Parts.POSITION);
        poses = holder(Parts.POSE);
        velocities = holder(Parts.VELOCITY);
        fuses = holder(Parts.FUSE);
        follows = holder(Parts.FOLLOW);
        armors = holder(ARMOR);
        movers = world.family(new FamilyDefinition().all(Parts.VELOCITY));
        burning = world.family(new FamilyDefinition().all(Parts.FUSE));
        followers = world.family(new FamilyDefinition().all(Parts.FOLLOW));
        handles = things.stream().map(this::spawn).toArray(Entity[]::new);
        for (int at = 0; at < handles.length; at++) {
            if (follows.contains(handles[at])) {
                follows.get(handles[at]).target = handles[things.get(at).target()];
            }
        }
        drawOrder = Arrays.stream(handles)
                .filter(positions::contains)
                .map(positions::get)
                .toArray(Position[]::new);
    }

    @SuppressWarnings("unchecked") // The holder was looked up by the type.
    private <T extends Component<T>> ComponentsHolder<T> holder(ComponentType<T> type) {
        return (ComponentsHolder<T>) world.getComponentService().wildcardHolder(type);
    }

    private Entity spawn(Thing thing) {
        return world.entity((context, entity) -> {
            context.plusAssign(entity, List.of(Parts.of(thing)));
            return Unit.INSTANCE;
        });
    }

    private static <T extends Component<T>> Unit put(
            EntityCreateContext context, Entity entity, ComponentsHolder<T> holder, T component) {
        context.getCompMasks().get(entity.getId()).set(component.type().getId());
        holder.set(entity, component);
        return Unit.INSTANCE;
    }

    @Override
    public int burn() {
        total = 0;
        burning.forEach((family, entity) -> {
            if (--fuses.get(entity).left == 0) {
                world.minusAssign(entity);
                total++;
            }
            return Unit.INSTANCE;
        });
        for (int at = 0; at < total; at++) {
            world.entity((context, entity) -> {
                put(context, entity, poses, new Pose(1, 2));
                put(context, entity, positions, new Position(1, 2));
                return put(context, entity, fuses, new Fuse(Thing.LONGEST_FUSE));
            });
        }
        return total;
    }

    @Override
    public void steer() {
        followers.forEach((family, entity) -> {
            Follow follow = follows.get(entity);
            velocities.get(entity).aim(positions.get(entity), positions.get((Entity) follow.target), follow.speed);
            return Unit.INSTANCE;
        });
    }

    @Override
    public void move(float dt) {
        movers.forEach((family, entity) -> {
            positions.get(entity).advance(velocities.get(entity), dt);
            return Unit.INSTANCE;
        });
    }

    @Override
    public int sumPoses() {
        total = 0;
        movers.forEach((family, entity) -> {
            total += poses.get(entity).bits();
            return Unit.INSTANCE;
        });
        return total;
    }

    @Override
    public int setAndRemove() {
        for (Entity each : handles) {
            world.configure(each, (context, entity) -> put(context, entity, armors, new Armor()));
        }
        for (Entity each : handles) {
            world.configure(each, (context, entity) -> {
                context.getCompMasks().get(entity.getId()).clear(ARMOR.getId());
                armors.minusAssign(entity);
                return Unit.INSTANCE;
            });
        }
        return hooksRun;
    }

    @Override
    public void shift(int index, float by) {
        positions.get(handles[index]).y += by;
    }

    @Override
    public int drawOrder(float[] out) {
        return Parts.draw(drawOrder, out);
    }

    @Override
    public float[] position(int index) {
        return positions.get(handles[index]).toArray();
    }
}
