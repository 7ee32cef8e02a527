package dev.diorama.jmh.level;

import dev.diorama.core.Transform;
import dev.diorama.jmh.game.Armor;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.jmh.game.Follow;
import dev.diorama.jmh.game.Fuse;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.MotionLoops;
import dev.diorama.jmh.game.Play;
import dev.diorama.jmh.game.PlayLoops;
import dev.diorama.jmh.game.Position;
import dev.diorama.jmh.game.PositionRef;
import dev.diorama.jmh.game.PositionView;
import dev.diorama.jmh.game.Velocity;
import dev.diorama.jmh.game.VelocityView;
import dev.diorama.jmh.scene.Project;
import dev.diorama.world.Query;
import dev.diorama.world.World;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The level as a {@link SceneManager} loads it from its file. */
final class DioramaLevel implements Level {
    private final World world;
    private final long[] handles;
    private final Query movers;
    private final Query placed;
    private final Play play = new Play();
    private int hooksRun;
    private int drawn;

    DioramaLevel(List<Thing> things) throws IOException {
        try (Project project = new Project()) {
            world = project.loaded(BenchTraits.ALL, editor -> author(editor.world(), things))
                    .world();
        }
        handles = IntStream.range(0, things.size())
                .mapToLong(at -> world.findByGuid("thing" + at))
                .toArray();
        movers = world.query(Position.class, Velocity.class);
        placed = world.query(Position.class);
        useOtherLambdas();
    }

    private static void author(World world, List<Thing> things) {
        long[] made = new long[things.size()];
        Arrays.setAll(made, at -> world.spawn());
        for (int at = 0; at < made.length; at++) {
            Thing thing = things.get(at);
            world.setGuid(made[at], "thing" + at);
            world.set(made[at], Transform.at(thing.x(), thing.y(), 0));
            if (thing.isPlaced()) {
                world.set(made[at], new Position(thing.x(), thing.y(), 0));
            }
            if (thing.moves()) {
                world.set(made[at], new Velocity(1, 2, 3));
            }
            if (thing.burns()) {
                world.set(made[at], new Fuse(thing.fuse()));
            }
            if (thing.kind() == Thing.Kind.ENEMY) {
                world.set(made[at], new Health(9, 9));
                world.set(made[at], new Follow(made[thing.target()], Thing.SPEED));
            }
        }
    }

    /** A game has many queries, so the JIT cannot count on one lambda being the only one that they call. */
    private void useOtherLambdas() {
        for (int visited = 0; visited < 300_000; visited += handles.length) {
            movers.forEach(entity -> drawn++);
            movers.forEach(
                    entity -> drawn += (int) VelocityView.of(world, entity).x());
            placed.forEach(
                    entity -> drawn -= (int) PositionView.of(world, entity).x());
        }
    }

    @Override
    public int burn() {
        play.total = 0;
        PlayLoops.burn(world, play);
        for (int at = 0; at < play.total; at++) {
            // Through an initialiser these take the rows that were freed, so the level stays as mixed as it was.
            world.spawn(pickup -> {
                world.set(pickup, Transform.at(1, 2, 0));
                world.set(pickup, new Position(1, 2, 0));
                world.set(pickup, new Fuse(Thing.LONGEST_FUSE));
            });
        }
        return play.total;
    }

    @Override
    public void steer() {
        PlayLoops.steer(world);
    }

    @Override
    public void move(float dt) {
        MotionLoops.move(world, dt);
    }

    @Override
    public void moveByLookup(float dt) {
        World world = this.world;
        movers.forEach(entity -> {
            PositionRef position = PositionRef.of(world, entity);
            VelocityView velocity = VelocityView.of(world, entity);
            position.x(position.x() + velocity.x() * dt);
            position.y(position.y() + velocity.y() * dt);
            position.z(position.z() + velocity.z() * dt);
        });
    }

    @Override
    public int sumPoses() {
        play.total = 0;
        PlayLoops.sumPoses(world, play);
        return play.total;
    }

    @Override
    public int setAndRemove() {
        if (hooksRun == 0) {
            world.onAdd(Armor.class, entity -> hooksRun++);
            world.onRemove(Armor.class, (entity, old) -> hooksRun++);
        }
        for (long entity : handles) {
            world.set(entity, new Armor(3));
        }
        for (long entity : handles) {
            world.remove(entity, Armor.class);
        }
        return hooksRun;
    }

    @Override
    public void shift(int index, float by) {
        PositionRef position = PositionRef.of(world, handles[index]);
        position.y(position.y() + by);
    }

    @Override
    public int drawOrder(float[] out) {
        drawn = 0;
        placed.forEachSorted(
                entity -> PositionView.of(world, entity).y(),
                entity -> out[drawn++] = PositionView.of(world, entity).x());
        return drawn;
    }

    @Override
    public float[] position(int index) {
        Position position = world.get(handles[index], Position.class);
        return new float[] {position.x(), position.y(), position.z()};
    }
}
