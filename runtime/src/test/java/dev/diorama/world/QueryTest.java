package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.core.TransformView;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.HealthView;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QueryTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));

    @Each
    static void heal(HealthRef health) {
        health.points(health.points() + 1);
    }

    @Each(changed = Health.class)
    static void clamp(HealthRef health, List<Integer> seen) {
        seen.add(health.points());
        health.points(Math.min(health.points(), 5));
    }

    @Each
    static void overwrite(HealthRef health, @Self long entity, World world) {
        world.set(entity, new Health(health.points() + 100));
        health.points(health.points() + 1);
    }

    @Each
    static void destroyUnchecked(HealthView health, @Self long entity, LongConsumer destroy) {
        if (health.points() >= 0) {
            destroy.accept(entity);
        }
    }

    @Each
    static void healAfter(HealthRef health, Runnable first) {
        first.run();
        health.points(health.points() + 1);
    }

    private static List<Long> visit(Query query) {
        return LongStream.of(query.toArray()).boxed().toList();
    }

    @Test
    void allAnyAndNoneCombine() {
        long mover = world.spawn(new Health(1), new Speed(1, 0));
        long aimer = world.spawn(new Health(1), new Aim(0, 0));
        long stunned = world.spawn(new Health(1), new Speed(1, 0), new Stunned());
        long bare = world.spawn();

        // docs:begin world-query
        Query able =
                world.query(Filter.all(Health.class).any(Speed.class, Aim.class).none(Stunned.class));
        able.forEach(entity -> HealthRef.of(world, entity).points(20));
        // docs:end world-query

        assertThat(visit(able)).containsExactly(mover, aimer);
        assertThat(world.get(stunned, Health.class).points()).isEqualTo(1);
        assertThat(visit(world.query(Filter.all().none(Health.class)))).containsExactly(bare);
    }

    @Test
    void inactiveEntitiesAndTheirDescendantsAreSkippedUnlessAskedFor() {
        long parent = world.spawn(new Health(1));
        long child = world.spawnChild(parent, new Health(2));
        world.setActive(parent, false);

        assertThat(world.query(Health.class).count()).isEqualTo(0);
        assertThat(world.query(Health.class).first()).isEqualTo(World.NONE);
        assertThat(world.isActive(child)).isTrue();
        assertThat(visit(world.query(Filter.all(Health.class).includingInactive())))
                .containsExactly(parent, child);
    }

    @Test
    void aLoopVisitsWhatMatchedAtItsStartAndStillDoes() {
        long[] e = LongStream.range(0, 6)
                .map(at -> world.spawn(new Health((int) at)))
                .toArray();
        List<Long> visited = new ArrayList<>();
        world.query(Filter.all(Health.class).none(Stunned.class)).forEach(entity -> {
            visited.add(entity);
            if (entity == e[1]) {
                world.destroy(e[0]);
                world.destroy(e[1]);
                world.destroy(e[2]);
                world.add(e[3], Stunned.class);
                world.remove(e[4], Health.class);
                world.add(e[4], Health.class);
                world.spawn(new Health(9));
            }
        });

        assertThat(visited).containsExactly(e[0], e[1], e[4], e[5]);
    }

    @Test
    void aLoopLeftByAnExceptionLeavesTheWorldUsable() {
        long entity = world.spawn(new Health(1));

        assertThat(assertThrows(
                        IllegalStateException.class, () -> QueryTestLoops.destroyUnchecked(world, world::destroy)))
                .hasMessageThat()
                .contains("Add a World parameter");
        assertThrows(
                ArithmeticException.class,
                () -> world.query(Health.class).forEach(each -> {
                    world.destroy(each);
                    throw new ArithmeticException();
                }));
        assertThat(LongStream.generate(world::spawn).limit(100).mapToInt(fresh -> (int) fresh))
                .contains((int) entity);
    }

    @Test
    void aWriteThroughTheWorldIsNotUndoneByTheCursor() {
        long entity = world.spawn(new Health(1));
        QueryTestLoops.overwrite(world);

        assertThat(world.get(entity, Health.class).points()).isEqualTo(102);
    }

    @Test
    void aQueryCanRunInsideItself() {
        world.spawn(new Health(1));
        world.spawn(new Health(2));
        Query query = world.query(Health.class);
        List<Long> pairs = new ArrayList<>();
        query.forEach(a -> query.forEach(pairs::add));

        assertThat(pairs).hasSize(4);
    }

    @Test
    void eachQuerySeesEveryWayOfChangingOnce() {
        long a = world.spawn(new Health(1));
        long b = world.spawn(new Health(1));
        Query added = world.query(Filter.all().added(Health.class));
        Query changed = world.query(Filter.all().changed(Health.class));
        Query seldom = world.query(Filter.all().changed(Health.class));
        Query removed = world.query(Filter.all().removed(Health.class));
        assertThat(visit(added)).containsExactly(a, b);
        assertThat(visit(changed)).containsExactly(a, b);
        assertThat(visit(seldom)).containsExactly(a, b);
        assertThat(visit(changed)).isEmpty();

        HealthRef.of(world, a).points(2);
        assertThat(visit(changed)).containsExactly(a);
        world.set(b, new Health(3));
        assertThat(visit(changed)).containsExactly(b);
        assertThat(visit(seldom)).containsExactly(a, b);
        QueryTestLoops.heal(world);
        assertThat(visit(changed)).containsExactly(a, b);
        assertThat(visit(added)).isEmpty();

        world.remove(a, Health.class);
        world.remove(b, Health.class);
        assertThat(visit(changed)).isEmpty();
        world.destroy(b);
        long reused = world.spawn(new Health(1));
        assertThat(visit(removed)).containsExactly(a);
        assertThat(visit(removed)).isEmpty();
        assertThat(visit(added)).containsExactly(reused);
    }

    @Test
    void aLoopOverChangesIsNotWokenByItsOwnWrites() {
        world.spawn(new Health(9));
        Query other = world.query(Filter.all().changed(Health.class));
        visit(other);
        List<Integer> seen = new ArrayList<>();
        QueryTestLoops.clamp(world, seen);
        QueryTestLoops.clamp(world, seen);

        assertThat(seen).containsExactly(9);
        assertThat(other.count()).isEqualTo(1);
    }

    @Test
    void aQueryThatRunsInsideALoopStillSeesThatLoopsLaterWrites() {
        long entity = world.spawn(new Health(1));
        Query changed = world.query(Filter.all().changed(Health.class));
        QueryTestLoops.healAfter(world, changed::toArray);

        assertThat(visit(changed)).containsExactly(entity);
    }

    @Test
    void aChangeMadeWhileInactiveIsSeenOnWaking() {
        long entity = world.spawn(new Health(1));
        Query changed = world.query(Filter.all().changed(Health.class));
        visit(changed);
        world.setActive(entity, false);
        world.set(entity, new Health(2));

        assertThat(visit(changed)).isEmpty();
        world.setActive(entity, true);
        assertThat(visit(changed)).containsExactly(entity);
    }

    @Test
    void sortedIterationBreaksTiesByAge() {
        long recycled = world.spawn();
        long far = world.spawn(Transform.at(0, 0, 5));
        long older = world.spawn(Transform.at(0, 0, 1));
        world.destroy(recycled);
        long younger = world.spawn(Transform.at(0, 0, 1));
        long near = world.spawn(Transform.at(0, 0, -3));
        List<Long> drawn = new ArrayList<>();

        // docs:begin world-sorted
        world.query(Transform.class)
                .forEachSorted(entity -> TransformView.of(world, entity).z(), drawn::add);
        // docs:end world-sorted

        assertThat(drawn).containsExactly(near, older, younger, far).inOrder();
    }
}
