package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.annotations.Each;
import dev.diorama.annotations.Self;
import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.hierarchy.WorldPose;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.HealthView;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.SpeedView;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Loops and cursors skip their checks until the world changes, which must never show. */
class ChangingLoopsTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));

    interface Visit {
        void at(long entity, HealthRef health);
    }

    @Each(without = Stunned.class)
    static void visit(World world, @Self long entity, HealthRef health, Visit visit) {
        visit.at(entity, health);
    }

    @Each
    static void breed(World world, HealthRef health, WorldPose pose, List<Float> seen) {
        for (int at = 0; at < 300; at++) {
            world.spawn(child -> world.set(child, Transform.at(0, 0, 0)));
        }
        health.points(7);
        seen.add(pose.x());
    }

    private boolean matches(long entity) {
        return world.has(entity, Health.class) && !world.has(entity, Stunned.class) && world.isActive(entity);
    }

    private void disturb(long entity, Random random) {
        if (world.isAlive(entity)) {
            switch (random.nextInt(9)) {
                case 0 -> world.destroy(entity);
                case 1 -> HealthRef.remove(world, entity);
                case 2 -> world.add(entity, Stunned.class);
                case 3 -> world.setActive(entity, false);
                case 4 -> world.setActive(entity, true);
                case 5 -> world.remove(entity, Stunned.class);
                default -> HealthRef.put(world, entity, new Health(1));
            }
        }
    }

    @Test
    void eachEntityThatMatchedAndStillDoesIsVisitedOnce() {
        Random random = new Random(3);
        List<Long> all = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            IntStream.range(0, 100).forEach(at -> all.add(world.spawn(new Health(1))));
            all.removeIf(entity -> !world.isAlive(entity));
            all.sort(Comparator.comparingInt(Long::intValue));
            Deque<Long> expected =
                    new ArrayDeque<>(all.stream().filter(this::matches).toList());
            Runnable skipUnmatched = () -> {
                while (!expected.isEmpty() && !matches(expected.peek())) {
                    expected.pop();
                }
            };
            ChangingLoopsTestLoops.visit(world, (entity, health) -> {
                assertThat(entity).isEqualTo(expected.pop());
                int near = all.indexOf(entity) + random.nextInt(4);
                while (random.nextInt(5) == 0) {
                    disturb(all.get(random.nextBoolean() ? near % all.size() : random.nextInt(all.size())), random);
                }
                if (world.has(entity, Health.class)) {
                    assertThat(health.points(5).points())
                            .isEqualTo(world.get(entity, Health.class).points());
                } else {
                    assertThrows(IllegalStateException.class, health::points);
                }
                skipUnmatched.run();
            });
            assertThat(expected).isEmpty();
        }
    }

    @Test
    void aViewMadeInARemoveHookThrowsOnceItsEntityIsGone() {
        List<HealthView> kept = new ArrayList<>();
        world.onRemove(Speed.class, (entity, old) -> kept.add(HealthView.of(world, entity)));
        world.destroy(world.spawn(new Health(1), new Speed(1, 1)));

        assertThrows(IllegalStateException.class, kept.get(0)::points);
    }

    @Test
    void aQueryOpenedInsideALoopSeesTheLoopsLaterWrites() {
        long first = world.spawn(new Health(1));
        long second = world.spawn(new Health(1));
        world.spawn(new Health(1));
        List<Query> opened = new ArrayList<>();
        ChangingLoopsTestLoops.visit(world, (entity, health) -> {
            if (entity == first) {
                opened.add(world.query(Filter.all().changed(Health.class)));
                opened.get(0).forEach(each -> {});
                health.points(2);
            } else if (entity == second) {
                health.points(2);
            }
        });

        assertThat(opened.get(0).toArray()).asList().containsExactly(first, second);
    }

    @Test
    void cursorsAndPosesFollowAPageThatGrowsUnderThem() {
        long first = world.spawn(new Health(1), Transform.at(1, 0, 0));
        world.spawn(new Health(1), Transform.at(2, 0, 0));
        HealthRef kept = HealthRef.of(world, first);
        List<Float> seen = new ArrayList<>();
        ChangingLoopsTestLoops.breed(world, seen);
        assertThat(kept.points(kept.points() + 1).points()).isEqualTo(8);
        world.set(first, Transform.at(3, 0, 0));
        ChangingLoopsTestLoops.breed(world, seen);

        assertThat(seen).containsExactly(1f, 2f, 3f, 2f).inOrder();
        assertThat(world.get(first, Health.class).points()).isEqualTo(7);
    }

    @Test
    void aKeptSortOrderIsAlwaysThatOfSortingAfresh() {
        Random random = new Random(5);
        Query query = world.query(Filter.all(Speed.class).none(Stunned.class));
        List<Long> byAge = new ArrayList<>();
        for (int frame = 0; frame < 120; frame++) {
            for (int count = random.nextInt(frame % 20 == 0 ? 3000 : 60); count > 0; count--) {
                Speed speed = new Speed(random.nextInt(40) / 2f - 10, 0);
                long some = byAge.isEmpty() ? World.NONE : byAge.get(random.nextInt(byAge.size()));
                switch (world.isAlive(some) ? random.nextInt(6) : 0) {
                    case 0, 1 -> byAge.add(world.spawn(speed));
                    case 2 -> world.destroy(some);
                    case 3 -> world.add(some, Stunned.class);
                    case 4 -> world.remove(some, Stunned.class);
                    default -> world.set(some, speed);
                }
            }
            byAge.removeIf(entity -> !world.isAlive(entity));
            if (frame % 7 == 6) {
                assertThrows(
                        ArithmeticException.class,
                        () -> query.forEachSorted(entity -> Math.floorDiv(1, (int) entity % 9), entity -> {}));
            }
            List<Long> drawn = new ArrayList<>();
            query.forEachSorted(entity -> SpeedView.of(world, entity).x(), drawn::add);

            assertThat(drawn)
                    .isEqualTo(byAge.stream()
                            .filter(entity -> !world.has(entity, Stunned.class))
                            .sorted(Comparator.comparingDouble(
                                    entity -> SpeedView.of(world, entity).x()))
                            .toList());
        }
    }
}
