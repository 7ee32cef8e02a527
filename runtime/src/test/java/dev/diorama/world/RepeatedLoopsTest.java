package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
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
import dev.diorama.testgame.SpeedRef;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Loops keep their matches and cursors between runs, which must never show. */
class RepeatedLoopsTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));

    @Each(with = Speed.class, without = Stunned.class)
    static void listAble(HealthView health, @Self long entity, List<Long> seen) {
        if (health.points() > 0) {
            seen.add(entity);
        }
    }

    @Each
    static void heal(HealthRef health) {
        health.points(health.points() + 1);
    }

    @Each
    static void keep(HealthRef health, List<HealthRef> kept) {
        kept.add(health);
    }

    @Each
    static void around(HealthView health, WorldPose pose, Runnable inner, List<Float> seen) {
        inner.run();
        seen.add(health.points() + pose.scaleY());
    }

    @Test
    void aLoopSeesEveryKindOfChangeSinceItsLastRun() {
        Random random = new Random(7);
        List<Long> all = new ArrayList<>();
        for (int at = 0; at < 2500; at++) {
            all.add(world.spawn(new Health(1), new Speed(1, 0)));
        }
        for (int step = 0; step < 400; step++) {
            long entity = all.get(random.nextInt(all.size()));
            switch (random.nextInt(7)) {
                case 0 -> all.add(world.spawn(new Health(1), new Speed(1, 0)));
                case 1 -> {
                    all.remove(entity);
                    world.destroy(entity);
                }
                case 2 -> SpeedRef.remove(world, entity);
                case 3 -> SpeedRef.put(world, entity, new Speed(2, 0));
                case 4 -> world.add(entity, Stunned.class);
                case 5 -> world.remove(entity, Stunned.class);
                default -> world.setActive(entity, !world.isActive(entity));
            }
            List<Long> seen = new ArrayList<>();
            RepeatedLoopsTestLoops.listAble(world, seen);

            assertWithMessage("step %s", step)
                    .that(seen.stream().sorted().toList())
                    .isEqualTo(all.stream()
                            .filter(each -> world.has(each, Speed.class) && !world.has(each, Stunned.class))
                            .filter(world::isActive)
                            .sorted()
                            .toList());
        }
    }

    @Test
    void aReaderOfChangesMissesNoWriteWheneverItOpens() {
        long entity = world.spawn(new Health(1));
        RepeatedLoopsTestLoops.heal(world);
        Query changed = world.query(Filter.all().changed(Health.class));

        assertThat(changed.toArray()).asList().containsExactly(entity);
        assertThat(changed.toArray()).isEmpty();
        RepeatedLoopsTestLoops.heal(world);
        assertThat(changed.toArray()).asList().containsExactly(entity);
    }

    @Test
    void aLoopInsideItselfLeavesTheOuterCursorsWhereTheyWere() {
        world.spawn(new Health(10), new Transform(0, 0, 0, 0, 0, 0, 1, 2, 1));
        world.spawn(new Health(20), new Transform(0, 0, 0, 0, 0, 0, 1, -3, 1));
        List<Float> inner = new ArrayList<>();
        List<Float> outer = new ArrayList<>();

        RepeatedLoopsTestLoops.around(world, () -> RepeatedLoopsTestLoops.around(world, () -> {}, inner), outer);

        assertThat(outer).containsExactly(12f, 17f);
        assertThat(inner).containsExactly(12f, 17f, 12f, 17f);
    }

    @Test
    void aCursorThatIsKeptBeyondItsLoopSaysSo() {
        world.spawn(new Health(1));
        List<HealthRef> kept = new ArrayList<>();
        RepeatedLoopsTestLoops.keep(world, kept);

        assertThat(assertThrows(IllegalStateException.class, () -> kept.get(0).points(5)))
                .hasMessageThat()
                .contains("used after its loop");
        assertThrows(UnsupportedOperationException.class, () -> RepeatedLoopsTestLoops.keep(world, List.of()));
        assertThrows(IllegalStateException.class, kept.get(0)::points);
    }
}
