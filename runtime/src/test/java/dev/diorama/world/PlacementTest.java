package dev.diorama.world;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.core.CoreTraits;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.spi.Cursor;
import dev.diorama.testgame.Aim;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.HealthRef;
import dev.diorama.testgame.PlayTraits;
import dev.diorama.testgame.Route;
import dev.diorama.testgame.Speed;
import dev.diorama.testgame.Stunned;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which slots new entities get, and that a slot's next entity inherits nothing. */
class PlacementTest {
    private final World world = new World(TraitRegistry.of(CoreTraits.ALL, PlayTraits.ALL));

    private static long pagesOf(long[] entities) {
        return LongStream.of(entities)
                .map(entity -> (int) entity / Cursor.PAGE_ROWS)
                .distinct()
                .count();
    }

    private static long[] spawn(int count, LongSupplier spawner) {
        return LongStream.generate(spawner).limit(count).toArray();
    }

    @Test
    void aKindThatIsSpawnedOftenLiesTogetherAmongManyOthers() {
        for (int at = 0; at < 50_000; at++) {
            if (at % 50 == 0) {
                world.spawn(new Health(1), new Speed(1, 0));
            } else {
                world.spawn(new Health(1));
            }
        }

        assertThat(world.query(Speed.class).count()).isEqualTo(1000);
        assertThat(pagesOf(world.query(Speed.class).toArray())).isAtMost(2);
    }

    @Test
    void rareKindsShareAPageAndChildrenStayWithTheirParents() {
        long[] rare = {
            world.spawn(new Health(1)), world.spawn(new Speed(1, 0)), world.spawn(new Stunned()), world.spawn()
        };
        long parent = spawn(300, () -> world.spawn(new Aim(0, 0)))[299];

        assertThat(pagesOf(rare)).isEqualTo(1);
        assertThat(pagesOf(new long[] {rare[0], parent})).isEqualTo(2);
        assertThat(pagesOf(new long[] {parent, world.spawnChild(parent, new Health(1))}))
                .isEqualTo(1);
    }

    @Test
    void oneKindTakesOverThePagesThatAnotherHasLeft() {
        List<LongSupplier> kinds = List.of(
                () -> world.spawn(new Health(1)),
                () -> world.spawn(new Speed(1, 0)),
                () -> world.spawn(new Aim(0, 0)),
                world::spawn);
        for (int wave = 0; wave < 12; wave++) {
            long[] entities = spawn(20_000, kinds.get(wave % kinds.size()));
            // A few stragglers keep every page in use.
            for (int at = 0; at < entities.length; at++) {
                if (at % 100 != 0) {
                    world.destroy(entities[at]);
                }
            }
        }

        assertThat(world.size()).isEqualTo(12 * 200);
        assertThat(Facades.inside(world).slotCapacity()).isAtMost(16 * Cursor.PAGE_ROWS);
    }

    @Test
    void theNextEntityInASlotHasNothingOfTheLast() {
        Query lost = world.query(Filter.all().removed(Speed.class));
        long[] old = spawn(200, () -> world.spawn(new Health(1), new Speed(1, 0), Transform.at(1, 2, 3)));
        HealthRef kept = HealthRef.of(world, old[0]);
        for (long entity : old) {
            world.remove(entity, Speed.class);
            world.setActive(entity, false);
            world.destroy(entity);
        }
        assertThat(world.has(old[0], Health.class)).isFalse();
        assertThrows(IllegalStateException.class, kept::points);
        assertThat(world.query(Filter.all(Health.class).includingInactive()).count())
                .isEqualTo(0);

        long[] fresh = spawn(400, world::spawn);

        assertThat(LongStream.of(fresh).mapToInt(entity -> (int) entity)).contains((int) old[0]);
        assertThat(LongStream.of(fresh).filter(entity -> world.has(entity, Health.class) || !world.isActive(entity)))
                .isEmpty();
        assertThat(world.query().count()).isEqualTo(400);
        assertThat(lost.count()).isEqualTo(0);
    }

    @Test
    void aHookThatIsAddedLaterSeesAKindThatWasSpawnedBefore() {
        world.spawn(new Health(1), new Speed(1, 0));
        List<Long> heard = new ArrayList<>();
        world.onAdd(Health.class, heard::add);

        long entity = world.spawn(new Health(1), new Speed(1, 0));

        assertThat(heard).containsExactly(entity);
    }

    @Test
    void aSpawnWithABadValueLeavesNoEntity() {
        assertThrows(RuntimeException.class, () -> world.spawn(new Health(1), new Route(null)));

        assertThat(world.size()).isEqualTo(0);
        assertThat(world.query(Health.class).count()).isEqualTo(0);
    }
}
