package dev.diorama.jmh.level;

import dev.diorama.jmh.level.Parts.Follow;
import dev.diorama.jmh.level.Parts.Fuse;
import dev.diorama.jmh.level.Parts.Pose;
import dev.diorama.jmh.level.Parts.Position;
import dev.diorama.jmh.level.Parts.Velocity;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The level in Dominion, which stores each kind apart. */
final class DominionLevel implements Level {
    static {
        System.setProperty("dominion.show-banner", "false");
    }

    private final Dominion world = Dominion.create();
    private final Composition.Of3<Pose, Position, Fuse> pickup =
            world.composition().of(Pose.class, Position.class, Fuse.class);
    private final List<Entity> spent = new ArrayList<>();
    private final Entity[] handles;
    private final Position[] drawOrder;

    DominionLevel(List<Thing> things) {
        handles = things.stream()
                .map(thing -> world.createEntity(Arrays.stream(Parts.of(thing)).toArray()))
                .toArray(Entity[]::new);
        for (int at = 0; at < handles.length; at++) {
            if (handles[at].has(Follow.class)) {
                handles[at].get(Follow.class).target = handles[things.get(at).target()];
            }
        }
        drawOrder = Arrays.stream(handles)
                .filter(entity -> entity.has(Position.class))
                .map(entity -> entity.get(Position.class))
                .toArray(Position[]::new);
    }

    @Override
    public int burn() {
        spent.clear();
        for (Results.With1<Fuse> match : world.findEntitiesWith(Fuse.class)) {
            if (--match.comp().left == 0) {
                spent.add(match.entity());
            }
        }
        for (Entity entity : spent) {
            world.deleteEntity(entity);
            world.createPreparedEntity(
                    pickup.withValue(new Pose(1, 2), new Position(1, 2), new Fuse(Thing.LONGEST_FUSE)));
        }
        return spent.size();
    }

    @Override
    public void steer() {
        for (Results.With3<Follow, Position, Velocity> match :
                world.findCompositionsWith(Follow.class, Position.class, Velocity.class)) {
            match.comp3().aim(match.comp2(), ((Entity) match.comp1().target).get(Position.class), match.comp1().speed);
        }
    }

    @Override
    public void move(float dt) {
        for (Results.With2<Position, Velocity> match : world.findCompositionsWith(Position.class, Velocity.class)) {
            match.comp1().advance(match.comp2(), dt);
        }
    }

    @Override
    public int sumPoses() {
        int sum = 0;
        for (Results.With2<Pose, Velocity> match : world.findCompositionsWith(Pose.class, Velocity.class)) {
            sum += match.comp1().bits();
        }
        return sum;
    }

    @Override
    public int setAndRemove() {
        throw new UnsupportedOperationException("Dominion has no hooks.");
    }

    @Override
    public void shift(int index, float by) {
        handles[index].get(Position.class).y += by;
    }

    @Override
    public int drawOrder(float[] out) {
        return Parts.draw(drawOrder, out);
    }

    @Override
    public float[] position(int index) {
        return handles[index].get(Position.class).toArray();
    }
}
