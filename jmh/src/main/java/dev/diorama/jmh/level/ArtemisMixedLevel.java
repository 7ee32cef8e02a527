package dev.diorama.jmh.level;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.diorama.jmh.ecs.ArtemisComponents;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The level in artemis-odb, with cached mappers and plain loops over subscriptions. It makes components by reflection. */
public final class ArtemisMixedLevel implements Level {
    /** A place. */
    public static final class Position extends Component {
        float x;
        float y;
        float z;
    }

    /** A world position that is kept up to date. */
    public static final class Pose extends Component {
        float x;
        float y;
    }

    /** A change of place per second. */
    public static final class Velocity extends Component {
        float x = 1;
        float y = 2;
        float z = 3;
    }

    /** Frames until the entity goes. */
    public static final class Fuse extends Component {
        int left;
    }

    /** A reference. */
    public static final class Follow extends Component {
        int target;
        float speed = Thing.SPEED;
    }

    private final World world;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Pose> poses;
    private final ComponentMapper<Velocity> velocities;
    private final ComponentMapper<Fuse> fuses;
    private final ComponentMapper<Follow> follows;
    private final ComponentMapper<ArtemisComponents.Armor> armors;
    private final EntitySubscription movers;
    private final EntitySubscription burning;
    private final EntitySubscription followers;
    private final Archetype pickup;
    private final int size;

    /** Kept from frame to frame, since the JDK's sort is quickest on what is nearly in order. */
    private final Position[] drawOrder;

    private int hooksRun;

    ArtemisMixedLevel(List<Thing> things) {
        size = things.size();
        world = new World(new WorldConfiguration().expectedEntityCount(size));
        positions = world.getMapper(Position.class);
        poses = world.getMapper(Pose.class);
        velocities = world.getMapper(Velocity.class);
        fuses = world.getMapper(Fuse.class);
        follows = world.getMapper(Follow.class);
        armors = world.getMapper(ArtemisComponents.Armor.class);
        movers = subscribe(Velocity.class);
        burning = subscribe(Fuse.class);
        followers = subscribe(Follow.class);
        pickup = new ArchetypeBuilder()
                .add(Pose.class)
                .add(Position.class)
                .add(Fuse.class)
                .build(world);
        // A new world numbers its entities from 0, so a thing's index is its id.
        things.forEach(thing -> fill(world.create(), thing));
        world.process();
        drawOrder = IntStream.range(0, size)
                .filter(positions::has)
                .mapToObj(positions::get)
                .toArray(Position[]::new);
    }

    private EntitySubscription subscribe(Class<? extends Component> type) {
        return world.getAspectSubscriptionManager().get(Aspect.all(List.of(type)));
    }

    private void fill(int entity, Thing thing) {
        poses.create(entity).x = thing.x();
        poses.get(entity).y = thing.y();
        if (thing.isPlaced()) {
            positions.create(entity).x = thing.x();
            positions.get(entity).y = thing.y();
        }
        velocities.set(entity, thing.moves());
        if (thing.burns()) {
            fuses.create(entity).left = thing.fuse();
        }
        if (thing.kind() == Thing.Kind.ENEMY) {
            world.getMapper(ArtemisComponents.Health.class).create(entity);
            follows.create(entity).target = thing.target();
        }
    }

    @Override
    public int burn() {
        int destroyed = 0;
        IntBag matches = burning.getEntities();
        int[] ids = matches.getData();
        for (int at = 0, count = matches.size(); at < count; at++) {
            if (--fuses.get(ids[at]).left == 0) {
                world.delete(ids[at]);
                destroyed++;
            }
        }
        for (int at = 0; at < destroyed; at++) {
            int entity = world.create(pickup);
            poses.get(entity).x = positions.get(entity).x = 1;
            poses.get(entity).y = positions.get(entity).y = 2;
            fuses.get(entity).left = Thing.LONGEST_FUSE;
        }
        world.process();
        return destroyed;
    }

    @Override
    public void steer() {
        IntBag matches = followers.getEntities();
        int[] ids = matches.getData();
        for (int at = 0, count = matches.size(); at < count; at++) {
            Follow follow = follows.get(ids[at]);
            Position position = positions.get(ids[at]);
            Position target = positions.get(follow.target);
            Velocity velocity = velocities.get(ids[at]);
            velocity.x = (target.x - position.x) * follow.speed;
            velocity.y = (target.y - position.y) * follow.speed;
        }
    }

    @Override
    public void move(float dt) {
        IntBag matches = movers.getEntities();
        int[] ids = matches.getData();
        for (int at = 0, count = matches.size(); at < count; at++) {
            Position position = positions.get(ids[at]);
            Velocity velocity = velocities.get(ids[at]);
            position.x += velocity.x * dt;
            position.y += velocity.y * dt;
            position.z += velocity.z * dt;
        }
    }

    @Override
    public int sumPoses() {
        int sum = 0;
        IntBag matches = movers.getEntities();
        int[] ids = matches.getData();
        for (int at = 0, count = matches.size(); at < count; at++) {
            Pose pose = poses.get(ids[at]);
            sum += Float.floatToRawIntBits(pose.x) + Float.floatToRawIntBits(pose.y);
        }
        return sum;
    }

    @Override
    public int setAndRemove() {
        if (hooksRun == 0) {
            subscribe(ArtemisComponents.Armor.class).addSubscriptionListener(new Hooks());
        }
        for (int entity = 0; entity < size; entity++) {
            armors.create(entity).rating = 3;
        }
        world.process();
        for (int entity = 0; entity < size; entity++) {
            armors.remove(entity);
        }
        world.process();
        return hooksRun;
    }

    private final class Hooks implements EntitySubscription.SubscriptionListener {
        @Override
        public void inserted(IntBag entities) {
            for (int at = 0; at < entities.size(); at++) {
                hooksRun++;
            }
        }

        @Override
        public void removed(IntBag entities) {
            inserted(entities);
        }
    }

    @Override
    public void shift(int index, float by) {
        positions.get(index).y += by;
    }

    @Override
    public int drawOrder(float[] out) {
        Arrays.sort(drawOrder, (one, other) -> Float.compare(one.y, other.y));
        for (int at = 0; at < drawOrder.length; at++) {
            out[at] = drawOrder[at].x;
        }
        return drawOrder.length;
    }

    @Override
    public float[] position(int index) {
        Position position = positions.get(index);
        return new float[] {position.x, position.y, position.z};
    }
}
